@cache
def size():
    return 1
