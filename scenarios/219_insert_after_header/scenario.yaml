description: Added lines alone follow a header.
codex:
  rules: [match.append]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.insertion]
  outcome: applied
  tree: expected-safe
