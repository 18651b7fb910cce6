description: Prose below a diff shows that the message only quotes it.
safe:
  rules: [safe.mail-quote]
  outcome: refused
  tree: unchanged
