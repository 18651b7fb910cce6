description: A hunk whose new line is in the file is not re-indented to fit a twin.
safe:
  rules: [safe.already-applied]
  outcome: refused
  tree: unchanged
