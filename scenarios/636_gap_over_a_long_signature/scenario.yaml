description: The line that closes the parameters does not end the function.
safe:
  rules: [safe.skipped-context, safe.unclear-gap]
  outcome: applied
