description: The destination of a Move may be absolute.
absolute_paths: true
codex:
  rules: [files.paths, files.move]
  outcome: applied
  stdout: "Success. Updated the following files:\nM {{root}}/new/notes.txt\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: applied
