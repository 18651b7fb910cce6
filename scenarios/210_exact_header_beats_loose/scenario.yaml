description: A later exact line wins as header over an earlier indented one.
rules: [match.header, match.tier-order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
