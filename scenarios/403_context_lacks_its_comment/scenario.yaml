description: A context line may lack its trailing comment, which stays.
safe:
  rules: [safe.missing-comment]
  outcome: applied
