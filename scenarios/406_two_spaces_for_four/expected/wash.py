def wash(cups):
    for cup in cups:
        if cup.dirty:
            rinse(cup)
    return cups
