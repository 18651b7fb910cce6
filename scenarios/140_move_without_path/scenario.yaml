description: Move needs a destination.
rules: [format.move]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 3: Unexpected line found in update hunk: '*** Move to: '. Every line should start with ' ' (context line), '+' (added line), or '-' (removed line)\n"
safe:
  outcome: refused
  tree: unchanged
