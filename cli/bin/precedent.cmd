@echo off
rem Runs Precedent on Windows. The arguments reach Java in a variable; WindowsArguments says why.
setlocal EnableExtensions DisableDelayedExpansion
set PRECEDENT_TYPED=%*
set "PRECEDENT_LAUNCHER=%~f0"
rem Otherwise a project's folder could supply git.exe.
set NoDefaultCurrentDirectoryInExePath=1
for %%i in ("%~dp0..") do set "precedent_package=%%~fi"

rem The work is agent for hook and mcp, which cannot wait, or detached. A caller that sets PRECEDENT_ARGUMENTS sets it too.
if defined PRECEDENT_TYPED set PRECEDENT_WORK=
if "%~1"=="hook" set PRECEDENT_WORK=agent
if "%~1"=="mcp" set PRECEDENT_WORK=agent

set precedent_java=
call :try_java precedent_package \runtime
if defined JAVA_HOME call :try_java JAVA_HOME
for %%i in (java.exe) do set "precedent_found=%%~$PATH:i"
if defined precedent_found call :try_java precedent_found \..\..
if not defined precedent_java goto no_java

set "precedent_app=%precedent_package%\lib"
if exist "%precedent_app%\precedent.jar" goto built
rem A checkout. The first of these is the bash launcher's build, as under WSL.
set "precedent_app=%precedent_package%\target\launcher\app"
if exist "%precedent_app%\precedent.jar" goto built
set "precedent_app=%precedent_package%\target\launcher\layout\lib"
if exist "%precedent_app%\precedent.jar" goto built
if "%PRECEDENT_WORK%"=="agent" goto not_built
echo precedent: building, which takes a minute the first time>&2
setlocal
set "JAVA_HOME=%precedent_java%"
call mvn -B -q -f "%precedent_package%\..\pom.xml" -Dlauncher -Playout package <nul >&2
endlocal
if not exist "%precedent_app%\precedent.jar" goto not_built

:built
set /p precedent_build=<"%precedent_app%\build"
set precedent_options=-Xlog:disable -XX:-PrintWarnings -XX:+IgnoreUnrecognizedVMOptions --enable-native-access=ALL-UNNAMED -XX:-UsePerfData
set precedent_options=%precedent_options% -XX:+UseSerialGC -XX:MaxRAMPercentage=50 -Xms96m -Xmn64m -XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=30
set precedent_options=%precedent_options% -Djdk.console=java.base -Dprecedent.build=%precedent_build% -cp "%precedent_app%\precedent.jar"
rem Wine 8 crashes when Java looks for an IPv6 loopback address.
if exist "%SystemRoot%\system32\wineboot.exe" set precedent_options=%precedent_options% -Djava.net.preferIPv4Stack=true

rem The class cache saves most of the start-up. Only the first run that can make its folder records it.
set "precedent_cache=%precedent_app%\cache\%precedent_build%-%precedent_version%"
if defined PRECEDENT_WORK goto cached
if exist "%precedent_cache%" goto cached
md "%precedent_cache%" 2>nul
if errorlevel 1 goto cached
echo precedent: preparing a faster start, which takes some seconds once>&2
"%precedent_java%\bin\java.exe" %precedent_options% "-XX:ArchiveClassesAtExit=%precedent_cache%\draft" dev.precedent.cli.ClassCacheTrainer "%precedent_cache%" <nul >"%precedent_cache%\training.log" 2>&1
if exist "%precedent_cache%\draft" ren "%precedent_cache%\draft" classes
rd /s /q "%precedent_cache%\home" 2>nul

:cached
if exist "%precedent_cache%\classes" set precedent_options=%precedent_options% "-XX:SharedArchiveFile=%precedent_cache%\classes" "-Dprecedent.cache=%precedent_cache%"
set precedent_run="%precedent_java%\bin\java.exe" %precedent_options% %PRECEDENT_JAVA_OPTS% dev.precedent.cli.WindowsMain
if not "%PRECEDENT_WORK%"=="detached" goto attached
start "" /b %precedent_run%
exit /b 0

:attached
rem The output is UTF-8, which a console shows only with code page 65001. chcp would consume standard input.
set precedent_page=
if not defined PRECEDENT_WORK for /f "tokens=2 delims=:." %%p in ('chcp 2^>nul ^<nul') do set "precedent_page=%%p"
if defined precedent_page chcp 65001 >nul <nul
%precedent_run%
set precedent_status=%errorlevel%
rem A change back to a Chinese, Japanese or Korean code page would clear the screen.
for %%p in (%precedent_page%) do for %%c in (932 936 949 950) do if %%p==%%c set precedent_page=
if defined precedent_page chcp %precedent_page% >nul <nul
exit /b %precedent_status%

:no_java
echo precedent: Java 21 or newer is needed. Install a JDK, such as Temurin, and set JAVA_HOME to it.>&2
exit /b 2

:not_built
echo precedent: this checkout is not built. With Maven on the PATH, run: mvn -Dlauncher -Playout package>&2
exit /b 2

rem Sets precedent_java and precedent_version, unless they are set, if there is a Java 21 or newer in a folder.
rem The folder is a variable's value and a suffix, since call would alter a path's percent signs and carets.
:try_java
if defined precedent_java exit /b
call set "precedent_folder=%%%1%%%2"
for %%i in ("%precedent_folder%") do set "precedent_folder=%%~fi"
if not exist "%precedent_folder%\release" exit /b
set precedent_version=0
for /f "usebackq tokens=1,2 delims==" %%a in ("%precedent_folder%\release") do if "%%a"=="JAVA_VERSION" set precedent_version=%%b
set precedent_version=%precedent_version:"=%
for /f "delims=.-" %%a in ("%precedent_version%") do if %%a geq 21 set "precedent_java=%precedent_folder%"
exit /b
