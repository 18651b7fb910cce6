description: A file under .git cannot be updated.
entries:
  .git/config: { text: "[core]\n" }
safe:
  rules: [safe.git]
  outcome: refused
  entries:
    .git/config: { text: "[core]\n" }
  mentions: [".git"]
