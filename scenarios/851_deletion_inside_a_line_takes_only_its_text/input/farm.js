{
  await latch();
}
