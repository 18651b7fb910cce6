description: Form feeds and Unicode line separators do not end lines.
rules: [text.line-ends]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
safe:
  outcome: applied
