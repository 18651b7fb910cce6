def ring_north():
    rope.pull()
    bell.swing()


def ring_south():
    rope.pull()
    bell.swing()


ring_south()
