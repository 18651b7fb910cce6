{
  latch();
}
