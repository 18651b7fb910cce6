description: Update replaces a removed line with an added one, between its context.
rules: [files.update, match.exact, format.hunk-lines]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
safe:
  outcome: applied
