def tea(cup):
    return 1


def chai(cup):
    warm(cup)
    return boil(cup)
