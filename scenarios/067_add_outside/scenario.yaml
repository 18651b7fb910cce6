description: An Add climbs out of the working directory.
entries:
  ../outside/secret: { text: "key\n" }
codex:
  rules: [files.outside]
  outcome: applied
  entries:
    ../new/file: { text: "x\n" }
    ../outside/secret: { text: "key\n" }
  stdout: "Success. Updated the following files:\nA ../new/file\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
