description: A CRLF file without a final ending gains a line.
codex:
  rules: [text.final-newline, text.new-ending]
  outcome: applied
  stdout: "Success. Updated the following files:\nM w\n"
  stderr: ""
safe:
  rules: [safe.final-newline]
  outcome: applied
  tree: expected-safe
