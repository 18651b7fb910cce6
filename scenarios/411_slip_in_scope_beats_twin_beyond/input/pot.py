def tea(cup):
    warm(cup)
    log.info("tea")
    return steep(cup)


def chai(cup):
    warm(cup)
    return steep(cup)
