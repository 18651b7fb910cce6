description: Each stacked header narrows the search.
rules: [difference.stacked-headers]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  outcome: applied
