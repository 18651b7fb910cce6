def usage():
    return """
Usage: run
"""
