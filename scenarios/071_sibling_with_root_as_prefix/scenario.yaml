description: A sibling whose name starts with that of the working directory is outside it.
entries:
  ../outside/secret: { text: "key\n" }
  ../root-backup/notes.txt: { text: "draft\n" }
codex:
  rules: [files.outside]
  outcome: applied
  entries:
    ../outside/secret: { text: "key\n" }
    ../root-backup/notes.txt: { text: "final\n" }
  stdout: "Success. Updated the following files:\nM ../root-backup/notes.txt\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
