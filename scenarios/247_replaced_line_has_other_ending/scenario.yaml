description: The replaced line ends differently from the first line.
codex:
  rules: [text.new-ending]
  outcome: applied
  stdout: "Success. Updated the following files:\nM mix\n"
  stderr: ""
safe:
  rules: [safe.new-ending]
  outcome: applied
  tree: expected-safe
