int seal(char *text) {
  char *copy = strdup(text);
  trim(copy);
  digest(copy, &sum);
  free(copy);
  return publish(sum);
}
