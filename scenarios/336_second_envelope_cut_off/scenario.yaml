description: A whole envelope is not applied when the next is cut off.
safe:
  rules: [safe.cut-off]
  outcome: refused
  mentions: ["End Patch"]
