description: A list further down is no part of a hunk whose counts are true.
safe:
  rules: [safe.literal]
  outcome: applied
