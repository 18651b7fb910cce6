description: An absolute path inside the root works.
absolute_paths: true
safe:
  rules: [edits.paths]
  outcome: applied
