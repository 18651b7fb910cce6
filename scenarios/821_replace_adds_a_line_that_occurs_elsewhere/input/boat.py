@cached
def beam():
    return 4

def draft():
    return 2
