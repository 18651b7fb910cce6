description: A link moved without hunks stays a link.
rules: [difference.move-keeps-kind, difference.plain-move]
entries:
  latest: { link: "notes.txt" }
codex:
  outcome: applied
  entries:
    current: { link: "notes.txt" }
  stdout: "Success. Updated the following files:\nM current\n"
  stderr: ""
safe:
  outcome: applied
  entries:
    current: { link: "notes.txt" }
