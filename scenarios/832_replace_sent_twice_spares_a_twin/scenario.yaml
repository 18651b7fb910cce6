description: The new text is in the file, so the old one is not re-indented to fit a twin.
safe:
  rules: [replace.repeat]
  outcome: refused
  tree: unchanged
