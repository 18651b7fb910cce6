description: A hunk after an append is still searched from the cursor.
rules: [match.append]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
safe:
  rules: [safe.no-context]
  outcome: refused
  tree: unchanged
