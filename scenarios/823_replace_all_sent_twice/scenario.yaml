description: Every match is already a part of the new name.
safe:
  rules: [replace.already-applied]
  outcome: refused
  tree: unchanged
  mentions: ["already applied"]
