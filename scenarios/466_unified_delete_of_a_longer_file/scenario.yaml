description: The file has a line that the delete does not quote.
safe:
  rules: [safe.quoted-delete]
  outcome: refused
  tree: unchanged
  mentions: ["pot.txt", "rice"]
