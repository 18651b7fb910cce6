description: Moving a link with a hunk makes a regular file and spares the target.
rules: [files.links, files.move]
entries:
  latest: { link: "notes.txt" }
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM copy\n"
  stderr: ""
