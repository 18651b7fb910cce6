def load_user(key):
    row = fetch(key)
    return decode(row)

def load_users(key):
    return []
