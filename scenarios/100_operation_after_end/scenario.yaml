description: An operation follows the closing marker.
codex:
  rules: [format.envelope]
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: The last line of the patch must be '*** End Patch'\n"
safe:
  rules: [safe.stray-operation]
  outcome: refused
  tree: unchanged
