def first():
    go()

def second():
    go()
