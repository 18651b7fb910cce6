description: A hunk with unindented old lines gets tabs as the other hunk does.
safe:
  rules: [safe.indentation]
  outcome: applied
