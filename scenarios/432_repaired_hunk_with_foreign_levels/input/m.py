import os, sys

def a():
    if os:
        go()

def b():
    for x in y:
        go()
