description: A UTF-16LE file with a byte order mark is edited in its encoding.
rules: [difference.utf16]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  outcome: applied
