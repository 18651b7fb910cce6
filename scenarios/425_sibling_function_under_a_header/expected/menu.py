def tea():
    return 1


def chai():
    return 2


def soda():
    return 3
