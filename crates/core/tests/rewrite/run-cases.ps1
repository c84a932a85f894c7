# Runs each N.ps1 of a folder inside its scratch folder N, and saves what it printed and its exit code beside it.
param($__root)
$PSStyle.OutputRendering = 'PlainText'
# As on Windows.
@{ cat = 'Get-Content'; ls = 'Get-ChildItem'; rm = 'Remove-Item'; cp = 'Copy-Item'; mv = 'Move-Item'; sort = 'Sort-Object'; sleep = 'Start-Sleep' }.GetEnumerator() |
    ForEach-Object { Set-Alias $_.Key $_.Value }
function mkdir { New-Item -ItemType Directory @args }
$__environment = [Environment]::GetEnvironmentVariables()
foreach ($__script in Get-ChildItem -LiteralPath $__root -Filter *.ps1) {
    $__folder = Join-Path $__root $__script.BaseName
    Set-Location -LiteralPath $__folder
    [Environment]::CurrentDirectory = $__folder
    $global:LASTEXITCODE = 0
    $__output = [Collections.Generic.List[object]]::new()
    try { & $__script.FullName 6>&1 2>$null | ForEach-Object { $__output.Add($_) } } catch { $global:LASTEXITCODE = 1 }
    [IO.File]::WriteAllText("$__folder.code", "$LASTEXITCODE")
    [IO.File]::WriteAllText("$__folder.out", ($__output | Out-String -Width 400))
    foreach ($__name in @([Environment]::GetEnvironmentVariables().Keys)) { Remove-Item -LiteralPath "env:$__name" }
    foreach ($__name in $__environment.Keys) { [Environment]::SetEnvironmentVariable($__name, $__environment[$__name]) }
}
