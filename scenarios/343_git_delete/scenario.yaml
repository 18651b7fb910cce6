description: A file under .git cannot be deleted.
entries:
  .git/config: { text: "[core]\n" }
safe:
  rules: [safe.git]
  outcome: refused
  entries:
    .git/config: { text: "[core]\n" }
  mentions: [".git"]
