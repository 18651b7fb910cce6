description: An Add without lines makes a file of no bytes.
rules: [format.add]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA pkg/__init__.py\n"
  stderr: ""
safe:
  outcome: applied
