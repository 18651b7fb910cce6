description: A context line that matched loosely keeps the bytes of the file.
rules: [text.context-kept]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  outcome: applied
