class Pot {
  fill() {
    this.level = 1;
  }
}

const pot = new Pot();

class Cup {
  sip() {
    this.level = 0;
  }
}
