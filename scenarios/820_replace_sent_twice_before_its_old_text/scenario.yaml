description: The line that a replacement adds is already above its old text, in a CRLF file.
safe:
  rules: [replace.already-applied]
  outcome: refused
  tree: unchanged
  mentions: ["already applied"]
