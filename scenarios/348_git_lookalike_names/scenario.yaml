description: Names that only start with .git are ordinary.
entries:
  .git/config: { text: "[core]\n" }
safe:
  rules: [safe.git]
  outcome: applied
  entries:
    .git/config: { text: "[core]\n" }
