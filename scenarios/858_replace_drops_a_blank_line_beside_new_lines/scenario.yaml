description: The added line could go on either side of a blank line that the old text lacks.
safe:
  rules: [replace.blank-lines]
  outcome: refused
  tree: unchanged
