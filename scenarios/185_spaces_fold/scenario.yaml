description: Each typographic space matches a plain one.
rules: [match.typographic]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM prose.md\n"
  stderr: ""
safe:
  outcome: applied
