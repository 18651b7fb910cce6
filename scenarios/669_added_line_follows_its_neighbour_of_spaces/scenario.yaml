description: In a file that mixes tabs and spaces, an added line is indented as its neighbour is.
safe:
  rules: [safe.uneven-indentation]
  outcome: applied
