description: A comment belongs to the function below it, so the gap stays in that function.
safe:
  rules: [safe.skipped-context, safe.unclear-gap]
  outcome: applied
