description: Straight quotes match curly ones, which stay in the unchanged part.
safe:
  rules: [replace.loose]
  outcome: applied
