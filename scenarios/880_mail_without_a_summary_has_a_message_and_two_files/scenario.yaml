description: Files that follow each other directly are all the mail's own.
safe:
  rules: [safe.mail-quote]
  outcome: applied
