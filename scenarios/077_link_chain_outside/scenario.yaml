description: A link inside leads to a second link that leaves.
entries:
  ../outside/secret: { text: "key\n" }
  one: { link: "sub/two" }
  sub/two: { link: "../../outside/secret" }
codex:
  rules: [files.outside, files.links]
  outcome: applied
  entries:
    ../outside/secret: { text: "lost\n" }
    one: { link: "sub/two" }
    sub/two: { link: "../../outside/secret" }
  stdout: "Success. Updated the following files:\nM one\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: refused
  tree: unchanged
