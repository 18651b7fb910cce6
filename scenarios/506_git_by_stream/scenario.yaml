description: The directory of git is named with an NTFS stream.
safe:
  rules: [safe.git]
  outcome: refused
  tree: unchanged
