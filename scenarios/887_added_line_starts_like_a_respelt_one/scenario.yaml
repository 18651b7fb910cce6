description: A line that stays keeps its own apostrophe, though an added line starts with the same words.
safe:
  rules: [replace.loose]
  outcome: applied
