description: The destination of a Move is outside.
entries:
  ../outside/secret: { text: "key\n" }
codex:
  rules: [files.outside]
  outcome: applied
  tree: empty
  entries:
    ../outside/notes.txt: { text: "draft\n" }
    ../outside/secret: { text: "key\n" }
  stdout: "Success. Updated the following files:\nM ../outside/notes.txt\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
