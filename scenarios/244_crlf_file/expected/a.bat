@echo off
dir
pause
exit
