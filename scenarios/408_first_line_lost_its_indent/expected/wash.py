def wash(cups):
    for cup in cups:
        rinse(cup)
        dry(cup)
    return cups
