description: Old lines that are all too shallow shift the new lines too.
safe:
  rules: [replace.reindent]
  outcome: applied
