description: Two spellings of a path are one file, and both Updates are kept.
rules: [files.order, files.paths]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\nM ./f\n"
  stderr: ""
safe:
  outcome: applied
