description: A file cannot be moved under .git.
entries:
  .git/config: { text: "[core]\n" }
safe:
  rules: [safe.git]
  outcome: refused
  entries:
    .git/config: { text: "[core]\n" }
  mentions: [".git"]
