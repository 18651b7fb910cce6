description: A link to nothing cannot be updated.
rules: [files.links, files.update]
entries:
  broken: { link: "missing" }
codex:
  outcome: refused
  entries:
    broken: { link: "missing" }
  stdout: ""
  stderr: "Failed to read file to update {{root}}/broken: No such file or directory (os error 2)\n"
safe:
  outcome: refused
  tree: unchanged
