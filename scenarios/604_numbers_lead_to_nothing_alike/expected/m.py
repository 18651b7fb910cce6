import os
import re
import sys

def peek():
    fetch(address)
    decode()
    release(handle)
