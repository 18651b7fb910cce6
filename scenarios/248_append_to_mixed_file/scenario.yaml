description: The last line ends differently from the first, and a line is appended.
codex:
  rules: [text.new-ending, match.append]
  outcome: applied
  stdout: "Success. Updated the following files:\nM mix\n"
  stderr: ""
safe:
  rules: [safe.new-ending]
  outcome: applied
  tree: expected-safe
