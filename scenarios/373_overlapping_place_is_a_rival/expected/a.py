first = 1
check(request)
log(request)
send(request)
close(request)
second = 2
check(request)
log(request)
send(request)
close(request)
