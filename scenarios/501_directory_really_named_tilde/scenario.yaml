description: An existing directory named by a tilde is used, and other such names are free.
safe:
  rules: [safe.path-foreign]
  outcome: applied
