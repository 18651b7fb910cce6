description: Spaces after the one that follows the colon belong to the path.
rules: [format.path]
codex:
  outcome: applied
  tree: empty
  entries:
    "  odd": { text: "x\n" }
  stdout: "Success. Updated the following files:\nA   odd\n"
  stderr: ""
