description: Spaces and tabs around an added line are content.
rules: [format.add]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA rules.mk\n"
  stderr: ""
safe:
  outcome: applied
