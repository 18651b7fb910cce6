description: Updates through a link and its target both land.
rules: [files.links, files.order]
entries:
  alias: { link: "colours.txt" }
codex:
  outcome: applied
  entries:
    alias: { link: "colours.txt" }
  stdout: "Success. Updated the following files:\nM alias\nM colours.txt\n"
  stderr: ""
safe:
  outcome: applied
  entries:
    alias: { link: "colours.txt" }
