mod hull;
