def pen(flock):
    for sheep in flock:
        if sheep.calm:
            lead(sheep)
        count(sheep)
    latch()
