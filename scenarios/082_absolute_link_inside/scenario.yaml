description: A link with an absolute target inside is followed.
entries:
  etc: { link: "{{root}}/real" }
codex:
  rules: [files.links]
  outcome: applied
  entries:
    etc: { link: "{{root}}/real" }
  stdout: "Success. Updated the following files:\nM etc/conf\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: applied
  entries:
    etc: { link: "{{root}}/real" }
