description: Angle brackets and a Markdown link are not part of a path. Other brackets are.
safe:
  rules: [safe.path-quotes]
  outcome: applied
