description: Delete takes a link to a directory for a directory.
rules: [files.links, files.delete]
entries:
  alias: { link: "real" }
codex:
  outcome: refused
  entries:
    alias: { link: "real" }
  stdout: ""
  stderr: "Failed to delete file {{root}}/alias\n"
