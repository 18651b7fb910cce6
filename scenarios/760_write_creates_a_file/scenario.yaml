description: A write creates the file and its parents, and adds no final newline.
safe:
  rules: [write.content]
  outcome: applied
