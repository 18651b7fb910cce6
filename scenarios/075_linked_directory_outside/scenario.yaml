description: An Add passes through a link to a directory outside.
entries:
  ../outside/secret: { text: "key\n" }
  vendor: { link: "../outside" }
codex:
  rules: [files.outside, files.links]
  outcome: applied
  entries:
    ../outside/new: { text: "x\n" }
    ../outside/secret: { text: "key\n" }
    vendor: { link: "../outside" }
  stdout: "Success. Updated the following files:\nA vendor/new\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
