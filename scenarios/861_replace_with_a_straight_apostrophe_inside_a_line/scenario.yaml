description: An old text inside a line is forgiven its apostrophe.
safe:
  rules: [replace.loose]
  outcome: applied
