description: An Add onto a link meets the file behind it.
entries:
  latest: { link: "notes.txt" }
codex:
  rules: [files.links, files.overwrite]
  outcome: applied
  entries:
    latest: { link: "notes.txt" }
  stdout: "Success. Updated the following files:\nA latest\n"
  stderr: ""
safe:
  rules: [safe.no-overwrite]
  outcome: refused
  tree: unchanged
