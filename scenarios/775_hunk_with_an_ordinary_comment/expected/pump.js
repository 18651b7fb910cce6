function prime(pump) {
  pump.open();
  pump.fill(3);
}

function drain(tank) {
  // The remaining air escapes by itself.
  return tank.level;
}
