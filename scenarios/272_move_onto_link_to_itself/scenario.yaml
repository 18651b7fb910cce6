description: A Move onto a link to the source is an update.
rules: [difference.move-onto-itself]
entries:
  alias: { link: "notes.txt" }
codex:
  outcome: applied
  entries:
    alias: { link: "notes.txt" }
  stdout: "Success. Updated the following files:\nM alias\n"
  stderr: ""
safe:
  outcome: applied
  entries:
    alias: { link: "notes.txt" }
