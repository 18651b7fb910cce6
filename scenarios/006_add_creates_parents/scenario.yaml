description: Add creates every missing directory above the file.
rules: [files.add]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA src/net/http/mod.rs\n"
  stderr: ""
safe:
  outcome: applied
