description: An error names the absolute, normalised path.
codex:
  rules: [output.errors, files.paths]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/notes.txt:\nmemo\n"
safe:
  rules: [safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["./sub/../notes.txt"]
