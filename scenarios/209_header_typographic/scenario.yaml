description: A header matches a line with typographic characters.
rules: [match.header, match.typographic]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM faq\n"
  stderr: ""
safe:
  outcome: applied
