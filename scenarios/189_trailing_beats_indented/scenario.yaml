description: A later match with trailing whitespace wins over an earlier indented one.
rules: [match.tier-order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
