def wash(cup):
    soak(cup)
      rinse(cup)
