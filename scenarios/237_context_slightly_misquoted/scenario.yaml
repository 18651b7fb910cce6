description: One of five context lines is slightly wrong.
codex:
  rules: [match.not-found]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\n# Settings for the webserver.\nhost = \"localhost\"\nuser = \"www\"\nport = 80\nworkers = 4\ntimeout = 30\n"
safe:
  rules: [safe.misquoted-context]
  outcome: applied
  tree: expected-safe
