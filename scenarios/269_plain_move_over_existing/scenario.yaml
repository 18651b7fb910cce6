description: A Move without hunks meets a file with other content.
codex:
  rules: [difference.plain-move, files.overwrite]
  outcome: applied
  stdout: "Success. Updated the following files:\nM cur\n"
  stderr: ""
safe:
  rules: [safe.no-overwrite]
  outcome: refused
  tree: unchanged
  mentions: ["exists"]
