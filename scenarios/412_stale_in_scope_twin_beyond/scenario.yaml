description: A removed line that has changed under the header is shown, and its twin is left alone.
safe:
  rules: [safe.doubt-scope, safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["steep(cup, 3)"]
