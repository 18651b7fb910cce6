description: A refusal for ambiguity gives the line of each candidate.
safe:
  rules: [safe.ambiguity]
  outcome: refused
  mentions: ["11", "13", "15"]
