def mill(sack):
    grain = sack.open()
    sieve.shake(grain)
    flour = stone.grind(grain)
    bin.fill(flour)
