description: A line feed matches CRLF, and new lines take the ending of the file.
safe:
  rules: [replace.line-endings]
  outcome: applied
