def tea(cup):
    warm(cup)
    log.info("tea")
    return steep(cup, 4)


def chai(cup):
    warm(cup)
    return steep(cup)
