description: Added lines that already suit the file are not shifted on the word of one context line.
safe:
  rules: [safe.unclear-indentation]
  outcome: refused
