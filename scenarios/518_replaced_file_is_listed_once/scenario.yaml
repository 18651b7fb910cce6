description: Delete and then Add of one path is one modification.
safe:
  rules: [safe.summary]
  outcome: applied
  mentions: ["files:\nM n\n"]
