description: Text that ends inside a second begin marker is an error.
safe:
  rules: [safe.stray-operation]
  outcome: refused
