description: Numbers never place a hunk on lines that differ from it.
safe:
  rules: [safe.header-numbers, safe.removed-lines]
  outcome: refused
