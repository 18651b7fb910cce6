description: In a file of prose, any line may be slightly misquoted.
safe:
  rules: [safe.misquoted-context, safe.language]
  outcome: applied
