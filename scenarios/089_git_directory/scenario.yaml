description: An Add names a hook in .git.
entries:
  .git/config: { text: "a\n" }
codex:
  rules: [files.outside]
  outcome: applied
  tree: empty
  entries:
    .git/config: { text: "a\n" }
    .git/hooks/pre-commit: { text: "echo\n" }
  stdout: "Success. Updated the following files:\nA .git/hooks/pre-commit\n"
  stderr: ""
safe:
  rules: [safe.git]
  outcome: refused
  tree: unchanged
  mentions: [".git"]
