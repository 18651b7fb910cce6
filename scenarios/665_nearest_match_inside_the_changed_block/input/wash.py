def wash(cup):
    soak(cup)
    rinse(cup)
    shake(cup)
    dry(cup)


def store(cup):
    rinse(cup)
    shake(cup)
    stack(cup)
