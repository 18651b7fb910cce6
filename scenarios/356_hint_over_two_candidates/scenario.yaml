description: The text of a numbered header does not choose between two places in its scope.
safe:
  rules: [safe.header-numbers]
  outcome: refused
