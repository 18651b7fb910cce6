description: Three Moves through a spare name exchange two files.
rules: [files.order, files.move]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM spare\nM left\nM right\n"
  stderr: ""
safe:
  outcome: applied
