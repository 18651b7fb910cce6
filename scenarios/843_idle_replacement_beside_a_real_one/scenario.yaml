description: An edit that changes nothing does not stop the others.
safe:
  rules: [safe.unchanged]
  outcome: applied
