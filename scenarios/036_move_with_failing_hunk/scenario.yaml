description: A Move whose hunk does not fit moves nothing.
rules: [files.move, match.not-found]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/notes.txt:\noutline\n"
safe:
  outcome: refused
  tree: unchanged
