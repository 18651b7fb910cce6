description: The error names a file of that name in another directory.
safe:
  rules: [safe.namesakes]
  outcome: refused
  tree: unchanged
  mentions: ["lib/time/clock.py"]
