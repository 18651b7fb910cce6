description: No space follows the @@.
codex:
  rules: [format.hunk-start]
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 3: Unexpected line found in update hunk: '@@def second():'. Every line should start with ' ' (context line), '+' (added line), or '-' (removed line)\n"
safe:
  rules: [safe.header-spacing]
  outcome: applied
  tree: expected-safe
