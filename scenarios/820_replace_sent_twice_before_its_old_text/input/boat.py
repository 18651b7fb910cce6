@cached
def draft():
    return 2
