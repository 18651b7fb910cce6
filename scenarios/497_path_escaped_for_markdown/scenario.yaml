description: A backslash before an underscore may be either of two things.
unix_only: true
safe:
  rules: [safe.path-backslashes]
  outcome: refused
  tree: unchanged
  mentions: ["backslash"]
