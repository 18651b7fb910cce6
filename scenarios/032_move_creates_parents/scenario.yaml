description: Move creates the directories of its destination and leaves those of its source.
rules: [files.move]
codex:
  outcome: applied
  entries:
    inbox: { kind: directory }
  stdout: "Success. Updated the following files:\nM archive/may/memo\n"
  stderr: ""
safe:
  outcome: applied
  entries:
    inbox: { kind: directory }
