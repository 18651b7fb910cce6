puts("ebb\nslack");
