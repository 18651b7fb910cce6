def tea(cup):
    warm(cup)
    return steep(cup, 3)


def chai(cup):
    warm(cup)
    return steep(cup)
