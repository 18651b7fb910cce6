description: Quotes that do not pair are no wrapper.
rules: [format.heredoc]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: The first line of the patch must be '*** Begin Patch'\n"
