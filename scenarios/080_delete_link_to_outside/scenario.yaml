description: Deleting a link that points outside touches only the link.
entries:
  ../outside/secret: { text: "key\n" }
  alias: { link: "../outside/secret" }
codex:
  rules: [files.links]
  outcome: applied
  entries:
    ../outside/secret: { text: "key\n" }
  stdout: "Success. Updated the following files:\nD alias\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: applied
  entries:
    ../outside/secret: { text: "key\n" }
