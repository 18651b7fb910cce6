description: An absolute path into the working directory works.
absolute_paths: true
codex:
  rules: [files.paths]
  outcome: applied
  stdout: "Success. Updated the following files:\nM {{root}}/notes.txt\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: applied
