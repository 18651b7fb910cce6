description: Edits are confined to the root, as patches are.
entries:
  ../beside: { text: "kept\n" }
safe:
  rules: [edits.paths, safe.confined]
  outcome: refused
  tree: unchanged
