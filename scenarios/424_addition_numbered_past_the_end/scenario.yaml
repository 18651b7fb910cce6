description: A number past the last line says that the hunk was written for another text.
safe:
  rules: [safe.numbers-alone]
  outcome: refused
  tree: unchanged
