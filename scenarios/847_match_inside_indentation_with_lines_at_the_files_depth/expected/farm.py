def shear(flock):
    for sheep in flock:
        clip(sheep)
        weigh(sheep)
    sweep()
