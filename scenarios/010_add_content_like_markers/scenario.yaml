description: After a plus, markers are only text.
rules: [format.add]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA howto.md\n"
  stderr: ""
safe:
  outcome: applied
