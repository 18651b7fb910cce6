description: The error says that nothing is alike, and shows no unrelated text.
safe:
  rules: [safe.errors, safe.editable-place]
  outcome: refused
  tree: unchanged
  mentions: ["nothing in the file is like"]
