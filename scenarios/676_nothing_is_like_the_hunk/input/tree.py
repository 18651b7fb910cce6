def prune(tree):
    cut(tree)
