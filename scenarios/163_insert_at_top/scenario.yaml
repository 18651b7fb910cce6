description: Added lines before the first context line can open the file.
rules: [match.exact]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM run.py\n"
  stderr: ""
safe:
  outcome: applied
