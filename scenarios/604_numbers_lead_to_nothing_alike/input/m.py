import os
import re
import sys

def peek():
    fetch(address)
    parse()
    release(handle)
