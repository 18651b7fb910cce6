description: Two slightly wrong context lines among many right ones are forgiven.
safe:
  rules: [safe.misquoted-context]
  outcome: applied
