int send(char *text) {
  if (text) {
    put(text);
  }

  return 0;
}

int idle(void) {
  return 1;
}
