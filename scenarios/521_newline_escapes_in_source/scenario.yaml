description: A string in the source may hold an escaped newline before a plus.
safe:
  rules: [safe.named-causes]
  outcome: applied
