description: The header is not in the file, though the old lines are.
codex:
  rules: [match.header, output.errors]
  outcome: refused
  stdout: ""
  stderr: "Failed to find context 'def b():' in {{root}}/f\n"
safe:
  rules: [safe.header-missing]
  outcome: refused
  tree: unchanged
  mentions: ["def b():"]
