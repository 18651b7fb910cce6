description: A name with a leading dot is an ordinary file.
rules: [files.add]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA .config/.tool-versions\n"
  stderr: ""
safe:
  outcome: applied
