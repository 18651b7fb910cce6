open("north")
wait(2)
