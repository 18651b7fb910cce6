description: A hunk after an append is still searched from the cursor.
rules: [match.append]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
safe:
  outcome: applied
