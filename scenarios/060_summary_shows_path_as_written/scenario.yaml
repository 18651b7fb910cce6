description: The summary repeats the spelling of the patch.
rules: [output.summary, files.paths]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM ./src//a.c\n"
  stderr: ""
safe:
  outcome: applied
