def half(total):
    share = (total + 1) // parts
    return share
