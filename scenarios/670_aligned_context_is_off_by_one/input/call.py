total = add(first,
            second,
            third)
print(total)
