description: Restoring an empty line is refused if that fits twice.
safe:
  rules: [safe.blank-context]
  outcome: refused
