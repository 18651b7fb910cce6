description: A Delete may quote the file under a hunk header.
safe:
  rules: [safe.quoted-delete]
  outcome: applied
  tree: empty
