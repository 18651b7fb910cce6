description: A patch with CRLF endings does not put them into an LF file.
rules: [format.crlf]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
