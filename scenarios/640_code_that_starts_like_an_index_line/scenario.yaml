description: A line of code that has lost its plus is content, even if it starts as git's index line does.
safe:
  rules: [safe.git-lines]
  outcome: applied
