import os


def main():
    run(1)
