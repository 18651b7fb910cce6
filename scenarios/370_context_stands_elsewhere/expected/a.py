open()
send(v2)
close()
if retry:
    open()
    send(v1)
    close()
