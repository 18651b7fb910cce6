description: The first time, a deletion takes its exact line and leaves the twin.
safe:
  rules: [replace.repeat]
  outcome: applied
