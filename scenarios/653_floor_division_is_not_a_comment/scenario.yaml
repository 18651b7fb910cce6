description: In Python, two slashes divide.
safe:
  rules: [safe.missing-comment, safe.language]
  outcome: refused
  tree: unchanged
