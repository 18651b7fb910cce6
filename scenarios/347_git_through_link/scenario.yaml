description: A link does not open a way into .git.
entries:
  .git/config: { text: "[core]\n" }
  meta: { link: ".git" }
safe:
  rules: [safe.git]
  outcome: refused
  entries:
    .git/config: { text: "[core]\n" }
    meta: { link: ".git" }
