def ship(order):
    box = pack_items(order)
    log("packed the whole order")
    log("sending")
    send_parcel(box)
