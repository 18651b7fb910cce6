description: Headers stack to any depth.
rules: [difference.stacked-headers]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM c.yml\n"
  stderr: ""
safe:
  outcome: applied
