function load(paths) {
  for (const path of paths) {
    known.add(path);
  }
}
