description: A Delete names a file beside the working directory.
entries:
  ../outside/secret: { text: "key\n" }
codex:
  rules: [files.outside]
  outcome: applied
  entries:
    ../outside: { kind: directory }
  stdout: "Success. Updated the following files:\nD ../outside/secret\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
