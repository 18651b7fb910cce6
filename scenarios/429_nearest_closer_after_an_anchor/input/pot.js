class Pot {
  fill() {
    this.level = 1;
  }
}

class Cup {
  sip() {
    this.level = 0;
  }
}
