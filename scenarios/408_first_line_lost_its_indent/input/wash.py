def wash(cups):
    for cup in cups:
        rinse(cup)
    return cups
