int a;
long b;
