open("north")
wait(2)
say("the \"north\" gate")
