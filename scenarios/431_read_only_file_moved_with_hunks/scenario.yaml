description: A read-only file is not edited by way of a move.
entries:
  "seal.txt": { mode: "444" }
safe:
  rules: [difference.read-only]
  outcome: refused
  tree: unchanged
