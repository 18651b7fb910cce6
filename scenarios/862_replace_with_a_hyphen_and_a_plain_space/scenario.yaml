description: A hyphen matches a dash, and a space matches a no-break space.
safe:
  rules: [replace.loose]
  outcome: applied
