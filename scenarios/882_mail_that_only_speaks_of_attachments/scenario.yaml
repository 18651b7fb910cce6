description: A plain mail may have MIME headers, and its message may quote others.
safe:
  rules: [safe.mail-attachment]
  outcome: applied
