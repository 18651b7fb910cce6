description: A hunk after the end marker is an error, not prose.
safe:
  rules: [safe.stray-operation]
  outcome: refused
