description: An exact occurrence wins, and its curly twin is left alone.
safe:
  rules: [replace.loose, replace.exact]
  outcome: applied
