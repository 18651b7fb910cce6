description: Each typographic double quote matches a straight one.
rules: [match.typographic]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM prose.md\n"
  stderr: ""
safe:
  outcome: applied
