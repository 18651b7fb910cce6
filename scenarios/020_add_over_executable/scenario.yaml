description: An overwritten file keeps its mode.
entries:
  run.sh: { mode: "755" }
codex:
  rules: [files.overwrite, files.mode]
  outcome: applied
  entries:
    run.sh: { mode: "755" }
  stdout: "Success. Updated the following files:\nA run.sh\n"
  stderr: ""
safe:
  rules: [safe.no-overwrite]
  outcome: refused
  tree: unchanged
