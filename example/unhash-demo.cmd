@echo off
rem Recovers the names of the example game. It is beside this file, or where pip puts it: one folder
rem up, or two after `pip install --user`.
setlocal
set "example=%~dp0example"
if not exist "%example%" set "example=%~dp0..\share\unhash\example"
if not exist "%example%" set "example=%~dp0..\..\share\unhash\example"
"%~dp0unhash.exe" open "%example%\game" --effort 1 %*
set code=%errorlevel%
rem After a double click, the window would close before anyone had read the error. 130 is Ctrl-C.
if not %code% == 0 if not %code% == 130 pause
exit /b %code%
