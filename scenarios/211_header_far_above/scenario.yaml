description: A hunk need not start right below its header.
rules: [match.header]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM m.ini\n"
  stderr: ""
safe:
  outcome: applied
