description: Added lines after a header with two places are ambiguous.
safe:
  rules: [safe.insertion, safe.ambiguity]
  outcome: refused
