description: Whitespace at the end of a context line is ignored and not written.
rules: [match.trailing-whitespace, text.context-kept]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM a.c\n"
  stderr: ""
safe:
  outcome: applied
