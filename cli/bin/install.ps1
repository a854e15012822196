<#
.SYNOPSIS
Installs Precedent's standalone archive for Windows, and adds it to your PATH. Needs no Java and no administrator.

.PARAMETER From
A folder or https address with a release's archives and SHA256SUMS. By default, the folder of this script.

.PARAMETER Destination
The folder to install into.

.PARAMETER KeepPath
Leaves the PATH as it is.
#>
param(
    [string]$From = $PSScriptRoot,
    [string]$Destination = (Join-Path $env:LOCALAPPDATA 'Programs/precedent'),
    [switch]$KeepPath
)
$ErrorActionPreference = 'Stop'
# In Windows PowerShell the progress bar makes a download many times slower.
$ProgressPreference = 'SilentlyContinue'

function Get-ReleaseFile([string]$Name, [string]$Folder) {
    $file = Join-Path $Folder $Name
    if ($From -match '^https?://') {
        Invoke-WebRequest -UseBasicParsing -Uri "$From/$Name" -OutFile $file
    } else {
        Copy-Item -LiteralPath (Join-Path $From $Name) -Destination $file
    }
    $file
}

# Returns the unpacked installation.
function Expand-Release([string]$Folder) {
    $entry = Get-Content -LiteralPath (Get-ReleaseFile 'SHA256SUMS' $Folder) |
        Select-String '^(\w{64}) [ *](precedent-[\w.-]+-standalone-win32-x64\.zip)$' | Select-Object -First 1
    if (-not $entry) { throw "$From has no standalone archive for Windows." }
    $expected, $name = $entry.Matches[0].Groups[1, 2].Value
    $archive = Get-ReleaseFile $name $Folder
    if ((Get-FileHash -LiteralPath $archive -Algorithm SHA256).Hash -ne $expected) {
        throw "$name does not match its checksum, so nothing was installed. Get it again."
    }
    Add-Type -AssemblyName System.IO.Compression.FileSystem
    [IO.Compression.ZipFile]::ExtractToDirectory($archive, $Folder)
    (Get-ChildItem -LiteralPath $Folder -Directory).FullName
}

# Entries such as %USERPROFILE%\bin must stay unexpanded, so the registry is read and written directly.
function Add-ToPath([string]$Folder) {
    $key = [Microsoft.Win32.Registry]::CurrentUser.OpenSubKey('Environment', $true)
    $entries = @($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames') -split ';' | Where-Object { $_ })
    if ($entries -notcontains $Folder) {
        $key.SetValue('Path', (($entries + $Folder) -join ';'), 'ExpandString')
        # Removing a variable tells running programs that the environment has changed.
        [Environment]::SetEnvironmentVariable('PRECEDENT_INSTALL', $null, 'User')
    }
}

if (-not $From) { throw 'Say what to install, with -From.' }
$Destination = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Destination).TrimEnd('\', '/')
$codePage = [Text.Encoding]::Default
if ($env:OS -eq 'Windows_NT') {
    $codePage = [Text.Encoding]::GetEncoding([int](Get-ItemProperty 'HKLM:/SYSTEM/CurrentControlSet/Control/Nls/CodePage').ACP)
}
if ($codePage.GetString($codePage.GetBytes($Destination)) -cne $Destination) {
    throw "Java cannot start from $Destination, since the system's code page lacks some of its letters. Name another -Destination."
}
$installed = Test-Path -LiteralPath $Destination
if ($installed -and -not (Test-Path -LiteralPath (Join-Path $Destination 'lib/precedent.jar'))) {
    throw "$Destination is not an installation of Precedent. Move it, or name another -Destination."
}
$draft = [IO.Directory]::CreateDirectory("$Destination.$([IO.Path]::GetRandomFileName())").FullName
try {
    $new = Expand-Release $draft
    if ($installed) {
        try {
            [IO.Directory]::Move($Destination, (Join-Path $draft 'old'))
        } catch {
            throw "$Destination is in use, so nothing was changed. Run precedent stop, close the agents, and try again."
        }
    }
    try {
        [IO.Directory]::Move($new, $Destination)
    } catch {
        if ($installed) { [IO.Directory]::Move((Join-Path $draft 'old'), $Destination) }
        throw "Another program, such as a virus scanner, holds the new files, so nothing was changed. Try again."
    }
} finally {
    Remove-Item -LiteralPath $draft -Recurse -Force -ErrorAction Continue
}

$bin = Join-Path $Destination 'bin'
if (-not $KeepPath) { Add-ToPath $bin }
"installed $(Join-Path $bin 'precedent.cmd')"
if ($KeepPath) { "next: add $bin to your PATH, and run precedent" } else { 'next: open a new terminal, and run precedent' }
