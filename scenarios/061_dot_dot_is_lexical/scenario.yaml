description: A directory that .. cancels is neither needed nor created.
rules: [files.paths]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA nowhere/../made.txt\n"
  stderr: ""
