description: A context line with another operator may hold the intended change.
safe:
  rules: [safe.misquoted-context]
  outcome: refused
  tree: unchanged
  mentions: ["is not None"]
