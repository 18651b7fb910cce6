description: There is at most one Environment ID.
rules: [format.environment-id]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: apply_patch environment_id cannot be specified more than once\n"
safe:
  outcome: refused
  tree: unchanged
