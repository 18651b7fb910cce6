def wash(cups):
    for cup in cups:
        rinse(cup)
    if cups:
        return cups
