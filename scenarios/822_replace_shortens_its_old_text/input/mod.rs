mod hull;
mod keel;
