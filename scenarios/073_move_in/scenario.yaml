description: The source of a Move is outside.
entries:
  ../outside/secret: { text: "key\n" }
codex:
  rules: [files.outside]
  outcome: applied
  entries:
    ../outside: { kind: directory }
  stdout: "Success. Updated the following files:\nM secret\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
