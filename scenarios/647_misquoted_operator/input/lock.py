def enter(guest):
    record_visit(guest)
    if guest.badge is not None:
        turn_away(guest)
    close_door()
