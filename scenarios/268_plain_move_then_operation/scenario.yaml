description: A Move without hunks may be followed by another operation, and adds no final newline.
rules: [difference.plain-move]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA c.txt\nM b.txt\n"
  stderr: ""
safe:
  outcome: applied
