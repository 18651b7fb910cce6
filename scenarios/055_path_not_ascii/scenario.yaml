description: A path may hold any script.
rules: [format.path]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA 文書/привет.txt\n"
  stderr: ""
safe:
  outcome: applied
