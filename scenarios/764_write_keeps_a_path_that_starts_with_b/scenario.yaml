description: A write never takes b/ for the prefix of a diff.
safe:
  rules: [write.path]
  outcome: applied
