description: An added file has LF endings even when the patch has CRLF.
rules: [format.crlf]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA list\n"
  stderr: ""
safe:
  outcome: applied
