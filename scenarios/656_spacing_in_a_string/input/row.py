gap = "  "
line = gap.join(cells)
