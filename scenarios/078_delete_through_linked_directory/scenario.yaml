description: A Delete passes through an absolute link to a directory outside.
entries:
  ../outside/secret: { text: "key\n" }
  mount: { link: "{{root}}/../outside" }
codex:
  rules: [files.outside, files.links]
  outcome: applied
  entries:
    ../outside: { kind: directory }
    mount: { link: "{{root}}/../outside" }
  stdout: "Success. Updated the following files:\nD mount/secret\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
