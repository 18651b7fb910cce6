puts("ebb\nflow");
