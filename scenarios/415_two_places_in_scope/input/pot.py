def tea(cup):
    if cup.large:
        stir()
    else:
        stir()
