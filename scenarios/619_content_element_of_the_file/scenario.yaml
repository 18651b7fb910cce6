description: The file opens this element itself, so its closing tag stays.
safe:
  rules: [safe.add-wrapper]
  outcome: applied
