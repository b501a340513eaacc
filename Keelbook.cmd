@echo off
rem Opens Keelbook in the browser. The first run installs it into .launcher, beside this file.
setlocal
chcp 65001 >nul
title Keelbook
pushd "%~dp0" || goto failed
set "OWN=.launcher\Scripts\python.exe"

rem The import fails if Python was removed; the comparison, if an update changed what is needed.
if not exist "%OWN%" goto install
fc /b pyproject.toml .launcher\installed.toml >nul 2>&1 || goto install
"%OWN%" -I -c "import keelbook" >nul 2>&1 || goto install
goto run

:install
if not exist pyproject.toml goto packed
set "PYTHON="
for %%P in ("py -3" "python" "python3") do if not defined PYTHON call :try %%P
if not defined PYTHON goto missing
echo Installing Keelbook. This needs the internet once.
echo Установка Keelbook: один раз нужен интернет.
call %PYTHON% -m venv --clear .launcher || goto broken
>.launcher\.gitignore echo *
rem Not --editable: Python 3.11 misreads its .pth file if the path has Cyrillic. "-m" runs this folder anyway.
"%OWN%" -m pip install --quiet --disable-pip-version-check . || goto broken
copy /b /y pyproject.toml .launcher\installed.toml >nul

:run
"%OWN%" -m keelbook launch %* || goto failed
exit /b 0

:try
call %~1 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if "%errorlevel%"=="0" set "PYTHON=%~1"
exit /b 0

:packed
echo Unpack the whole archive first, then open Keelbook.cmd in its folder.
echo Сначала распакуйте весь архив, затем откройте Keelbook.cmd в его папке.
goto failed

:missing
echo Keelbook needs Python 3.11 or newer. Install it, then open this file again.
echo Для Keelbook нужен Python 3.11 или новее. Установите его и откройте этот файл снова.
echo https://www.python.org/downloads/
goto failed

:broken
echo The installation failed; the cause is above.
echo Установка не удалась; причина указана выше.

:failed
pause
exit /b 1
