description: A UTF-16BE file takes characters that need surrogate pairs.
rules: [difference.utf16]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM w.txt\n"
  stderr: ""
safe:
  outcome: applied
