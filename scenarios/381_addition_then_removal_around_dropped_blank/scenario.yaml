description: Added lines above a removed one may go on either side of a dropped blank line.
safe:
  rules: [safe.blank-context]
  outcome: refused
