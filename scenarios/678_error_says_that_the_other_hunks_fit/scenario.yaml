description: The error says that a failing hunk changes nothing, and that the others fit.
safe:
  rules: [safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["changes nothing", "other hunk fits"]
