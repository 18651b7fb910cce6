label = "item # 4"
print(label)
