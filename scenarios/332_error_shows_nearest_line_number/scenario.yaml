description: An error gives the nearest text with its line number.
safe:
  rules: [safe.errors]
  outcome: refused
  mentions: ["12", "notify the channel"]
