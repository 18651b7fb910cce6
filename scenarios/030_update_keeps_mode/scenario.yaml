description: An updated file keeps its permission bits.
rules: [files.mode]
entries:
  deploy.sh: { mode: "750" }
codex:
  outcome: applied
  entries:
    deploy.sh: { mode: "750" }
  stdout: "Success. Updated the following files:\nM deploy.sh\n"
  stderr: ""
safe:
  outcome: applied
  entries:
    deploy.sh: { mode: "750" }
