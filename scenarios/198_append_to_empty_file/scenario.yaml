description: Added lines fill a file of no bytes.
rules: [match.append, text.new-ending]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM log\n"
  stderr: ""
safe:
  outcome: applied
