description: An Environment ID needs a value.
rules: [format.environment-id]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: apply_patch environment_id cannot be empty\n"
safe:
  outcome: refused
  tree: unchanged
