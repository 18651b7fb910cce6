def tea(cup):
    warm(cup)
    log.info("tea")
    rinse(cup)
    return steep(cup, 4)


def chai(cup):
    warm(cup)
    rinse(cup)
    return steep(cup)
