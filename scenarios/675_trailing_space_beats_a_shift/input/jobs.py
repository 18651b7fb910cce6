run(1) 
if late:
    run(1)
