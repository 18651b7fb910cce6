function chart(port) {
  if (port.open) {
    plot(port.high);
  }
  save(port);
}
