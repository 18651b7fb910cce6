description: An envelope with nothing in it is refused.
rules: [format.no-operations]
codex:
  outcome: refused
  stdout: ""
  stderr: "No files were modified.\n"
safe:
  outcome: refused
  tree: unchanged
