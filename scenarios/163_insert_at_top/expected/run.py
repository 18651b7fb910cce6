#!/usr/bin/python3
import sys
main()
