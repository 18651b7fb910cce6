span = 4
print(span)
