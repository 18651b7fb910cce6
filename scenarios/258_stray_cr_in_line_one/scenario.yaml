description: The first ending of an LF file is a stray CR.
codex:
  rules: [text.new-ending]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.new-ending]
  outcome: applied
  tree: expected-safe
