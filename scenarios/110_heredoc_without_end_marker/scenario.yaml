description: A wrapper does not replace the closing marker.
codex:
  rules: [format.heredoc]
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: The last line of the patch must be '*** End Patch'\n"
safe:
  rules: [safe.cut-off]
  outcome: refused
  tree: unchanged
  mentions: ["End Patch"]
