description: A line inserted at the top goes after the byte order mark.
rules: [difference.bom]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM a.cs\n"
  stderr: ""
safe:
  outcome: applied
