class Pot {
  fill() {
    this.level = 1;
  }
}

export { Pot };

class Cup {
  sip() {
    this.level = 0;
  }
}
