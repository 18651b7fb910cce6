description: The summary lists added, then modified, then deleted files, whatever their order in the patch.
rules: [output.summary, files.order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA z.txt\nA a.txt\nM notes.txt\nD junk\n"
  stderr: ""
safe:
  outcome: applied
