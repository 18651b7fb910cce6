description: Numbers break no tie when those of another hunk are wrong.
safe:
  rules: [safe.header-numbers]
  outcome: refused
