description: A similar line at the depth of the hunk is as likely as an equal one at another.
safe:
  rules: [safe.doubt-context]
  outcome: refused
  tree: unchanged
