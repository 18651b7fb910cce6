description: The note quotes a line between the files that was not understood.
safe:
  rules: [safe.unread-lines]
  outcome: applied
  mentions: ["Seulement dans new: tisane.txt"]
