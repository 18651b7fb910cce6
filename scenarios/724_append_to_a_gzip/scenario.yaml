description: Text is not appended to a binary file, in either profile.
safe:
  rules: [safe.binary]
  outcome: refused
  tree: unchanged
  mentions: ["binary"]
codex:
  rules: [text.binary]
  outcome: refused
  tree: unchanged
  stdout: ""
  stderr: |
    Failed to read file to update {{root}}/log.gz: invalid utf-8 sequence of 1 bytes from index 1
