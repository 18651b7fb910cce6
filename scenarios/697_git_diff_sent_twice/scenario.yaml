description: A literal hunk that ends the file does not fit again once lines follow it.
safe:
  rules: [safe.literal, safe.already-applied]
  outcome: refused
  tree: unchanged
  mentions: ["already applied"]
