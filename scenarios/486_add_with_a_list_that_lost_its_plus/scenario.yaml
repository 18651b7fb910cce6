description: Items and indented lines without a prefix are no hunk.
safe:
  rules: [safe.hunk-in-add]
  outcome: applied
