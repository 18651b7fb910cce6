description: Lines in any script match and are written as they are.
rules: [match.exact]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM i18n\n"
  stderr: ""
safe:
  outcome: applied
