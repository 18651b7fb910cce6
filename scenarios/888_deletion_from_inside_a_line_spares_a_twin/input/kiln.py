def fire(kiln):
    if kiln.cold:
        kiln.light()
    kiln.vent()
