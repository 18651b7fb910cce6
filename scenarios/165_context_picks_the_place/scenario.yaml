description: Context tells two equal lines apart.
rules: [match.exact]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM app.ini\n"
  stderr: ""
safe:
  outcome: applied
