description: The first line of a hunk lacks its prefix.
codex:
  rules: [format.hunk-lines]
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 4: Unexpected line found in update hunk: 'draft'. Every line should start with ' ' (context line), '+' (added line), or '-' (removed line)\n"
safe:
  rules: [safe.missing-prefix]
  outcome: refused
  tree: unchanged
  mentions: ["draft", "4"]
