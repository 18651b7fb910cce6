description: Only the listed characters fold.
rules: [match.typographic]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/say:\n\"oui\"\n"
safe:
  outcome: refused
  tree: unchanged
