def fire(kiln):
    if kiln.cold:
        kiln.heat(900)
    kiln.heat(600)
