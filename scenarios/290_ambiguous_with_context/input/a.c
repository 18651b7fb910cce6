if (a) {
  free(p);
}
if (b) {
  free(p);
}
