description: A write replaces all the text of a file.
safe:
  rules: [write.content]
  outcome: applied
