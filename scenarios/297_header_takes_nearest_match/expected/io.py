def load():
    return True

def save():
    return None
