description: Bytes that are not UTF-8 are kept when another line changes.
rules: [difference.not-utf8]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  outcome: applied
