description: A remark after a quoted path does not become part of a name.
safe:
  rules: [safe.path-quotes]
  outcome: refused
  tree: unchanged
