function prime(pump) {
  pump.open();
  // ... existing code ...
  pump.fill(3);
}

function drain(tank) {
  tank.vent();
  return tank.level;
}
