description: A hunk needs a line before the next operation.
rules: [format.update]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 4: Unexpected line found in update hunk: '*** Add File: x'. Every line should start with ' ' (context line), '+' (added line), or '-' (removed line)\n"
safe:
  outcome: refused
  tree: unchanged
