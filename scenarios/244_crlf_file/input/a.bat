@echo off
cls
exit
