description: An empty old text does not say where to edit a file that has content.
safe:
  rules: [replace.empty-old]
  outcome: refused
  tree: unchanged
