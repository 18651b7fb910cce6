long a;
int b;
