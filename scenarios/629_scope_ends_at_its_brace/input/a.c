for (i = 0; i < near; i++) {
  light(i);
}
#if FAR
  for (i = near; i < far; i++) {
    light(i);
  }
#endif
