description: A moved and edited file keeps its mode.
rules: [difference.move-keeps-kind]
entries:
  go.sh: { mode: "755" }
codex:
  outcome: applied
  entries:
    bin/go: { mode: "755" }
  stdout: "Success. Updated the following files:\nM bin/go\n"
  stderr: ""
safe:
  outcome: applied
  entries:
    bin/go: { mode: "755" }
