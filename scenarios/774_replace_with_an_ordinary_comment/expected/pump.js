function prime(pump) {
  pump.open();
  pump.fill(3);
}

function drain(tank) {
  // An existing valve keeps the level unchanged.
  return tank.level;
}
