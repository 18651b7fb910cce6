description: An Update climbs out by way of a subdirectory.
entries:
  ../outside/secret: { text: "key\n" }
codex:
  rules: [files.outside]
  outcome: applied
  entries:
    ../outside/secret: { text: "lost\n" }
  stdout: "Success. Updated the following files:\nM sub/../../outside/secret\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
