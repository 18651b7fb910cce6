def pen(flock):
    for sheep in flock:
        lead(sheep)
        count(sheep)
    latch()
