description: Numbers that only come close to a candidate break no tie.
safe:
  rules: [safe.header-numbers]
  outcome: refused
