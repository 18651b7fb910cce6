description: A Move to the same file by way of a linked directory is an update.
rules: [difference.move-onto-itself]
entries:
  view: { link: "real" }
codex:
  outcome: applied
  entries:
    view: { link: "real" }
  stdout: "Success. Updated the following files:\nM view/n\n"
  stderr: ""
safe:
  outcome: applied
  entries:
    view: { link: "real" }
