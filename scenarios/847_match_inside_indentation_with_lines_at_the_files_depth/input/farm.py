def shear(flock):
    for sheep in flock:
        clip(sheep)
    sweep()
