def brew(order):
    kettle = fill_kettle(order.cups)
    kettle.heat_to(92)  # just off the boil
    grounds = grind(order.beans)
    scale.tare()
    pour(kettle, grounds)
    return serve(order, hot=True)
