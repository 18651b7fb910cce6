description: A hunk matches at the loosest tier that any of its lines needs.
rules: [match.tier-order, text.context-kept]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
safe:
  outcome: applied
