description: The stars that close a marker are not part of the path.
safe:
  rules: [safe.path-quotes]
  outcome: applied
