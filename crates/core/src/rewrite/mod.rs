//! PowerShell and CMD to Bash.
