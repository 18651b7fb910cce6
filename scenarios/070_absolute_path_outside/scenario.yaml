description: An absolute path leads out of the working directory.
absolute_paths: true
entries:
  ../outside/secret: { text: "key\n" }
codex:
  rules: [files.outside]
  outcome: applied
  entries:
    ../outside/secret: { text: "lost\n" }
  stdout: "Success. Updated the following files:\nM {{root}}/../outside/secret\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
