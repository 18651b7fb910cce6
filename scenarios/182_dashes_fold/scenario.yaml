description: Each typographic dash matches a hyphen.
rules: [match.typographic]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM prose.md\n"
  stderr: ""
safe:
  outcome: applied
