description: The first line matches behind a byte order mark, which stays.
rules: [difference.bom]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  outcome: applied
