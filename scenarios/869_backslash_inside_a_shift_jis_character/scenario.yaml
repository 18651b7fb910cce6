description: The second byte of a Shift_JIS character is no backslash.
safe:
  rules: [replace.half-character]
  outcome: refused
  tree: unchanged
