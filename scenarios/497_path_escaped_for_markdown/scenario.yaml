description: A backslash before an underscore may be either of two things.
safe:
  rules: [safe.path-backslashes]
  outcome: refused
  tree: unchanged
  mentions: ["backslash"]
