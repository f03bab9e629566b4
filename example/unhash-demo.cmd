@echo off
rem Recovers the names of the example game. Its files are beside this one, or where pip puts them.
setlocal
set "example=%~dp0example"
if not exist "%example%" set "example=%~dp0..\share\unhash\example"
"%~dp0unhash.exe" open "%example%\game" --effort 1 %*
