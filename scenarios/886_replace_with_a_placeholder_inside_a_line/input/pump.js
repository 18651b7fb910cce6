function prime(pump) {
  pump.open();
  pump.fill(3);
}

function drain(tank) {
  tank.vent();
  return tank.level;
}
