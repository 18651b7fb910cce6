description: Typographic characters in the patch match ASCII in the file, and added ones are kept.
rules: [match.typographic]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM say\n"
  stderr: ""
safe:
  outcome: applied
