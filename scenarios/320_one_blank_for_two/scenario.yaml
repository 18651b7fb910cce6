description: A run of empty lines in the file stays whole when the hunk quotes fewer.
safe:
  rules: [safe.blank-context]
  outcome: applied
