puts("a\n+b");
