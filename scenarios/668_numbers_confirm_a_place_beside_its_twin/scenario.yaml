description: Numbers that hit a place exactly beat its twin, though only the twin has the last blank line.
safe:
  rules: [safe.header-numbers, safe.doubt-scope]
  outcome: applied
