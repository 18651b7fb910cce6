description: The shift of a removed line says nothing about added lines further left.
safe:
  rules: [safe.unclear-indentation]
  outcome: refused
