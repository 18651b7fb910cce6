description: An Update names a link to a file outside.
entries:
  ../outside/secret: { text: "key\n" }
  alias: { link: "../outside/secret" }
codex:
  rules: [files.outside, files.links]
  outcome: applied
  entries:
    ../outside/secret: { text: "lost\n" }
    alias: { link: "../outside/secret" }
  stdout: "Success. Updated the following files:\nM alias\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
