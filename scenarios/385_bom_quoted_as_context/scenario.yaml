description: A patch may quote the byte order mark as part of line 1.
rules: [text.quoted-bom]
codex:
  outcome: applied
safe:
  outcome: applied
