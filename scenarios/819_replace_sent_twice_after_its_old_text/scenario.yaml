description: The line that a replacement adds is already below its old text.
safe:
  rules: [replace.already-applied]
  outcome: refused
  tree: unchanged
  mentions: ["already applied"]
