description: Two appends land in the order of the patch.
rules: [match.append]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM log\n"
  stderr: ""
safe:
  rules: [safe.no-context]
  outcome: refused
  tree: unchanged
