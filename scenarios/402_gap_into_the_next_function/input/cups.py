def small_cup(order):
    return 120

def large_cup(order):
    return 300
