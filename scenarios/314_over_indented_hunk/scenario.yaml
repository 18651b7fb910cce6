description: Added lines lose the indentation that the hunk has too much.
safe:
  rules: [safe.indentation]
  outcome: applied
