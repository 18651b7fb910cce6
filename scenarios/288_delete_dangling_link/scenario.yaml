description: A link to nothing can be deleted.
rules: [difference.dangling-link]
entries:
  broken: { link: "missing" }
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nD broken\n"
  stderr: ""
safe:
  outcome: applied
