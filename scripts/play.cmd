@echo off
rem Sets this machine up if need be, then runs partyhost with the same arguments.
rem This only finds or fetches some Python to run set_up.py, which does the rest.
setlocal
for %%F in ("%~dp0..") do set "ROOT=%%~fF"
set "SET_UP=%ROOT%\scripts\set_up.py"
set "LOG=%ROOT%\set-up.log"
if not exist "%ROOT%\.venv\Scripts\python.exe" goto find_python
"%ROOT%\.venv\Scripts\python.exe" "%SET_UP%" is-ready >nul 2>&1
if %errorlevel% equ 0 goto play

:find_python
rem Given arguments, the Microsoft Store's stand-in for Python fails without opening the Store.
set "PYTHON=py -3"
%PYTHON% -c "import sys; sys.exit(sys.hexversion < 0x3090000)" <nul >nul 2>&1
if %errorlevel% equ 0 goto set_up
set "PYTHON=python"
call %PYTHON% -c "import sys; sys.exit(sys.hexversion < 0x3090000)" <nul >nul 2>&1
if %errorlevel% equ 0 goto set_up

echo Installing Python
for /f "usebackq tokens=1,2 delims== " %%A in ("%ROOT%\requirements\installer.lock") do if "%%A"=="uv" set "UV_RELEASE=%%B"
set "UV_UNMANAGED_INSTALL=%ROOT%\.tools"
rem PowerShell 7's module path, if inherited, breaks the PowerShell that comes with Windows.
set "PSModulePath="
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/%UV_RELEASE%/install.ps1 | iex" >>"%LOG%" 2>&1
if not exist "%ROOT%\.tools\uv.exe" goto no_python
"%ROOT%\.tools\uv.exe" python install --system-certs --no-bin cpython-3.13-windows-x86_64-none >>"%LOG%" 2>&1
if %errorlevel% neq 0 goto no_python
"%ROOT%\.tools\uv.exe" run --quiet --no-project --isolated --python cpython-3.13-windows-x86_64-none "%SET_UP%" play
if %errorlevel% neq 0 goto failed
goto play

:set_up
call %PYTHON% "%SET_UP%" play
if %errorlevel% neq 0 goto failed

:play
"%ROOT%\.venv\Scripts\partyhost.exe" %*
set "RESULT=%errorlevel%"
if %RESULT% equ 0 exit /b 0
goto keep_window

:no_python
echo Could not fetch Python: check the internet connection, or install Python 3.13 from python.org, and run this again (details are in set-up.log).

:failed
set "RESULT=1"

:keep_window
rem A window opened by a double click would close before anyone had read the reason.
rem Only Explorer ends the command line with this file's name, a quote, a space and a quote.
set DOUBLE_CLICK=play.cmd" "
setlocal EnableDelayedExpansion
set "STARTED_AS=!cmdcmdline!"
if /i "!STARTED_AS:~-11!"=="!DOUBLE_CLICK!" pause
exit /b %RESULT%
