def tea():
    log(cup)
    if hot:
        if full:
            log(cup, 2)
