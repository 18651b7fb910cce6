description: An Update has at most one Move.
rules: [format.move]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 4: Unexpected line found in update hunk: '*** Move to: c'. Every line should start with ' ' (context line), '+' (added line), or '-' (removed line)\n"
safe:
  outcome: refused
  tree: unchanged
