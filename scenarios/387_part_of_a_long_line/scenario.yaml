description: An error shows the long line of which the hunk quotes only a part.
safe:
  rules: [safe.errors]
  outcome: refused
  mentions: ["The quick brown fox"]
