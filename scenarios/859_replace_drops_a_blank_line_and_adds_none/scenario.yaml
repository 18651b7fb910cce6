description: A blank line that the old text lacks stays.
safe:
  rules: [replace.blank-lines]
  outcome: applied
