description: A binary file can be deleted, so that a later call may create text in its place.
safe:
  rules: [safe.binary-rewrite]
  outcome: applied
