class Door {
  open() {
    this.unlock();
  }
}
