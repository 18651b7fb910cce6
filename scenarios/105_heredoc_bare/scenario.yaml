description: "A patch wrapped in <<EOF is unwrapped."
rules: [format.heredoc]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
