description: Add meets a file with other content.
codex:
  rules: [files.overwrite]
  outcome: applied
  stdout: "Success. Updated the following files:\nA f\n"
  stderr: ""
safe:
  rules: [safe.no-overwrite]
  outcome: refused
  tree: unchanged
  mentions: ["exists"]
