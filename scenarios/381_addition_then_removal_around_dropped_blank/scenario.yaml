description: Added lines above a removed one may stand on either side of a dropped blank line.
safe:
  rules: [safe.blank-context]
  outcome: refused
