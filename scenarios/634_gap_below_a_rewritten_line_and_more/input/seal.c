int seal(char *text) {
  char *copy = strdup(text);
  digest(copy, sum);
  free(copy);
  return publish(sum);
}
