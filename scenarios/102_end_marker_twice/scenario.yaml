description: A repeated closing marker is harmless.
rules: [format.envelope]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA x\n"
  stderr: ""
