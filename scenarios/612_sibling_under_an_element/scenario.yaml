description: An element is added under the opening tag of one of its own level.
safe:
  rules: [safe.sibling]
  outcome: applied
