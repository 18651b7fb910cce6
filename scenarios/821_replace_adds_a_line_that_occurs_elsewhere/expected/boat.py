@cached
def beam():
    return 4

@cached
def draft():
    return 2
