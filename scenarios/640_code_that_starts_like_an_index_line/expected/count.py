index = 0
print(index)
