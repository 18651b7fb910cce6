description: Context and untouched lines keep their own endings.
rules: [text.context-kept, text.line-ends]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM mix\n"
  stderr: ""
safe:
  outcome: applied
