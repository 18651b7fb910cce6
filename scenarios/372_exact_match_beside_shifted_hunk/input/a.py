def main():
    parse()
    flush()
flush()
