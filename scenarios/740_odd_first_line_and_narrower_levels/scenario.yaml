description: A hunk with an oddly indented line and levels of two spaces gets the file's levels of four.
safe:
  rules: [safe.uneven-indentation]
  outcome: applied
