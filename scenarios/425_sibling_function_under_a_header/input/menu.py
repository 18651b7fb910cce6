def tea():
    return 1


def soda():
    return 3
