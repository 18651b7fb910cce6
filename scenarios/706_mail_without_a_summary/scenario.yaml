description: Without a summary, all the files of a mail are its own.
safe:
  rules: [safe.commit-message]
  outcome: applied
