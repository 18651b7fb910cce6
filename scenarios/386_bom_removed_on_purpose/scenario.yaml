description: Removing a line that quotes the byte order mark removes the mark.
rules: [text.quoted-bom]
codex:
  outcome: applied
safe:
  outcome: applied
