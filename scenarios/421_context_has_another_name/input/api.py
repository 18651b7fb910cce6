def handle_post(request, response):
    session = open_session(request)
    check_permissions(session)
    return commit(session)
