description: The remark that diff makes about a missing newline is not a hunk line.
rules: [format.hunk-lines]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 6: Expected update hunk to start with a @@ context marker, got: '\\ No newline at end of file'\n"
safe:
  rules: [safe.no-newline]
  outcome: applied
  tree: expected-safe
