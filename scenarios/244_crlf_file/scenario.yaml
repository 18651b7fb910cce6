description: New lines in a CRLF file end in CRLF.
rules: [text.line-ends, text.new-ending]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM a.bat\n"
  stderr: ""
safe:
  outcome: applied
