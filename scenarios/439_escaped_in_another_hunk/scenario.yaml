description: One hunk proves the escapes, and another adds them with no proof of its own.
safe:
  rules: [safe.garbled-text]
  outcome: refused
  tree: unchanged
  mentions: ["hunk 2", "escaped"]
