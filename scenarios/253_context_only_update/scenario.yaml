description: An Update of context alone meets a file without a final ending.
codex:
  rules: [text.final-newline]
  outcome: applied
  stdout: "Success. Updated the following files:\nM w\n"
  stderr: ""
safe:
  rules: [safe.unchanged, safe.final-newline]
  outcome: applied
  tree: unchanged
  mentions: ["unchanged"]
