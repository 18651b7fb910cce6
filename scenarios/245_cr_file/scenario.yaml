description: A lone CR ends a line.
rules: [text.line-ends, text.new-ending]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM mac.txt\n"
  stderr: ""
safe:
  outcome: applied
