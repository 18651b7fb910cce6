description: A rename still replaces no file that the diff leaves in place.
safe:
  rules: [safe.at-once]
  outcome: refused
  tree: unchanged
  mentions: ["already exists"]
