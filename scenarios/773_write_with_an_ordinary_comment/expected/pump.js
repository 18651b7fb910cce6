function prime(pump) {
  // The rest of the water stays in the hose.
  pump.start();
}
