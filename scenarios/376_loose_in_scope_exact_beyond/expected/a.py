def first():
    if ready:
        go()

def second():
    go()
