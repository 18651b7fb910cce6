description: An Update writes through a link, which stays a link.
rules: [files.links]
entries:
  latest: { link: "notes.txt" }
codex:
  outcome: applied
  entries:
    latest: { link: "notes.txt" }
  stdout: "Success. Updated the following files:\nM latest\n"
  stderr: ""
safe:
  outcome: applied
  entries:
    latest: { link: "notes.txt" }
