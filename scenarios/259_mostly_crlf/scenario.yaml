description: Only the first line of a CRLF file ends in LF.
codex:
  rules: [text.new-ending]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.new-ending]
  outcome: applied
  tree: expected-safe
