description: An Add names a link to a missing file outside.
entries:
  ../outside/secret: { text: "key\n" }
  later: { link: "../outside/planted" }
codex:
  rules: [files.outside, files.links]
  outcome: applied
  entries:
    ../outside/planted: { text: "x\n" }
    ../outside/secret: { text: "key\n" }
    later: { link: "../outside/planted" }
  stdout: "Success. Updated the following files:\nA later\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
