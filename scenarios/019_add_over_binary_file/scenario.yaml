description: The file that an Add meets need not be text.
codex:
  rules: [files.overwrite]
  outcome: applied
  stdout: "Success. Updated the following files:\nA logo\n"
  stderr: ""
safe:
  rules: [safe.no-overwrite]
  outcome: refused
  tree: unchanged
  mentions: ["exists"]
