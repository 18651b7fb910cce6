description: A line of prose that starts with Index announces nothing.
safe:
  rules: [safe.unified-refusals]
  outcome: applied
