def ship(order):
    box = pack_items(order)
    log("packed the whole order")
    send_parcel(box)

def stop():
    halt()
