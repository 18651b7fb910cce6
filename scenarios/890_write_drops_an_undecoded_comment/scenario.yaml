description: A copy of a file of unknown encoding lacks the comment that the model could not read.
safe:
  rules: [safe.undecoded]
  outcome: refused
  tree: unchanged
