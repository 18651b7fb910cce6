description: The indented message of git show may quote a patch.
safe:
  rules: [safe.commit-message]
  outcome: applied
