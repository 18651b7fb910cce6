description: A shortened header matches an indented line.
rules: [difference.header-prefix]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM k.py\n"
  stderr: ""
safe:
  outcome: applied
