description: The lines above a new file are not its content.
safe:
  rules: [safe.git-lines]
  outcome: applied
