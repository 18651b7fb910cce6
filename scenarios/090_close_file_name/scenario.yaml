description: The missing file has a near namesake.
codex:
  rules: [files.update]
  outcome: refused
  stdout: ""
  stderr: "Failed to read file to update {{root}}/src/util.py: No such file or directory (os error 2)\n"
safe:
  rules: [safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["utils.py"]
