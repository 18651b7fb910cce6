description: A line of a mail's message that names another commit does not end the message.
safe:
  rules: [safe.commit-message]
  outcome: applied
