configure_the_logger()
log.write("starting the server now")
listen_for_requests()
