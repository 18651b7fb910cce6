description: A good Update comes before an Add outside.
entries:
  ../outside/secret: { text: "key\n" }
codex:
  rules: [files.outside]
  outcome: applied
  entries:
    ../outside/extra: { text: "x\n" }
    ../outside/secret: { text: "key\n" }
  stdout: "Success. Updated the following files:\nA ../outside/extra\nM notes.txt\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
