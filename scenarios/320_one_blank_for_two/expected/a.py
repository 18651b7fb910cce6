import os


def main():
    run(2)
