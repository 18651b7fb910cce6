description: An insertion sent twice below a context-only hunk does not move on to the next section.
safe:
  rules: [safe.doubt-scope]
  outcome: refused
  mentions: ["already applied"]
