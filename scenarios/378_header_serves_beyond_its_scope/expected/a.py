def first():
    one()

def second():
    two()
