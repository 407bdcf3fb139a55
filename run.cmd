@echo off
rem What ./run is elsewhere. It needs no administrator, and writes in .tools and .venv here.
rem   run demo     any lcos-meka command
rem   run test     the Python and Java tests; further arguments go to pytest
rem   run setup    nothing more
setlocal
set "root=%~dp0"
set "tools=%root%.tools\windows"
set "venv=%root%.venv"
set "extras="
if "%~1"=="test" set "extras=[dev]"

if not exist "%tools%\installed" call :install_tools
if not exist "%tools%\installed" exit /b 1
set "JAVA_HOME=%tools%\Library\lib\jvm"
set "PATH=%JAVA_HOME%\bin;%tools%\Library\bin;%PATH%"
if not exist "%venv%\Scripts\python.exe" "%tools%\python.exe" -m venv --without-pip "%venv%"
rem uv does nothing unless the Java sources or the dependencies have changed.
"%tools%\python.exe" -m uv pip install --quiet --python "%venv%" --editable "%root%.%extras%"
if %errorlevel% neq 0 exit /b 1

if "%~1"=="setup" goto setup
if "%~1"=="test" goto test
"%venv%\Scripts\lcos-meka.exe" %*
exit /b %errorlevel%

:setup
echo Ready. Run: .venv\Scripts\activate
exit /b 0

:test
cd /d "%root%"
set "LCOS_MEKA_PYTHON=%venv%\Scripts\python.exe"
if "%~2"=="" call mvn --batch-mode --quiet --file java_glue\pom.xml test
if %errorlevel% neq 0 exit /b 1
"%venv%\Scripts\python.exe" -m pytest --numprocesses 2 %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%

:install_tools
echo Installing Python, a JDK and Maven from conda-forge. The first time this takes some minutes.
if not exist "%root%.tools" mkdir "%root%.tools"
set "mamba=%root%.tools\micromamba.exe"
set "release=https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-win-64"
if not exist "%mamba%" curl.exe --fail --location --output "%mamba%.part" "%release%" && move "%mamba%.part" "%mamba%"
if not exist "%mamba%" (
    echo Could not download micromamba. Save it as .tools\micromamba.exe, then try again.
    exit /b 1
)
"%mamba%" create --yes --quiet --root-prefix "%root%.tools\mamba" --prefix "%tools%" --override-channels --channel conda-forge python=3.11 pip openjdk=17 maven
if %errorlevel% neq 0 exit /b 1
"%tools%\python.exe" -m pip install --quiet --no-warn-script-location uv
if %errorlevel% neq 0 exit /b 1
echo done> "%tools%\installed"
exit /b 0
