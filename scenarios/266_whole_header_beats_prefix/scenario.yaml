description: A later whole line wins as header over an earlier line that only starts so.
rules: [difference.header-prefix]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM m\n"
  stderr: ""
safe:
  outcome: applied
