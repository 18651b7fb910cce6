description: The closing marker as a context line does not end the patch.
rules: [format.padding]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM sample.txt\n"
  stderr: ""
safe:
  outcome: applied
