def chai(cup):
    warm(cup)
    return steep(cup, 4)




def tea(cup):
    warm(mug)
    return steep(mug, 3)
