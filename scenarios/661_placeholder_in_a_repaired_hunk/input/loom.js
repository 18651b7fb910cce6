class Loom {
  weave() {
    const warp = stretch();
    const weft = wind();
  }
}
