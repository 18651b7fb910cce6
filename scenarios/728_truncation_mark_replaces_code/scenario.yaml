description: With its prefix, the mark is a placeholder.
safe:
  rules: [safe.tool-output, safe.placeholder]
  outcome: applied
  mentions: ["placeholder"]
