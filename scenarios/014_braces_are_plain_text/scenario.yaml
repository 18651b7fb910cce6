description: Nothing in a patch is expanded, be it shell or template syntax.
rules: [format.add]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA page.tpl\n"
  stderr: ""
safe:
  outcome: applied
