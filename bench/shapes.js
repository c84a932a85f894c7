// Large inputs, each made to a size in bytes. They are only ever parsed.
const raw = String.raw

/** Repeats `unit`, in which each `§` becomes a running number, between `before` and `after`. */
function repeated(before, unit, after = '') {
  return (size) => {
    const parts = [before]
    for (let bytes = 0, index = 0; bytes < size; index++) {
      parts.push(unit.replaceAll('§', String(index).padStart(6, '0')))
      bytes += Buffer.byteLength(parts.at(-1))
    }
    return parts.join('') + after
  }
}

// Harmless, but a checker must parse the command to know that.
const SUSPECT = raw`echo 'pwsh Get-Item $env:X %PATH% a\b' && command -v pwsh` + '\n'
const bash = (before, unit, after) => repeated(SUSPECT + before, unit, after)

const SOURCE_CODE =
  'export function price§(item) {\n  // 价格, in cents\n  return `${item.name}: ` + format("%d", item.cents * 2) || \'free\'\n}\n'
const POWERSHELL_CODE = raw`$item§ = Get-Content -Path "$env:TEMP\file.txt" | Select-Object -First 1` + '\n'

export const hereDoc = repeated("cat > src/prices.js <<'EOF'\n", SOURCE_CODE, 'EOF\n')
export const suspectHereDoc = repeated("cat > setup.ps1 <<'EOF'\n", POWERSHELL_CODE, 'EOF\n')

export const commandShapes = {
  'long pipeline': bash('cat a', ' | grep -v x§'),
  'long && chain': bash('true', ' && touch f§'),
  'many statements': bash('', 'cp a§.txt "b §.txt"\n'),
  'many statements on one line': bash('', 'echo §; '),
  'many arguments': bash('git add', ' src/file§.rs'),
  'many assignments and uses': bash('', 'v§=x; echo "$v§"\n'),
  'many functions and calls': bash('', 'f§() { echo a; }; f§\n'),
  'many case arms': bash('case $1 in\n', 'a§) echo a;;\n', 'esac'),
  'many elif branches': bash('if false; then :\n', 'elif [ "$a" = § ]; then echo a\n', 'fi'),
  'many redirections': bash('echo a', ' 2>f§'),
  'many wrappers': bash('', 'env ', 'true'),
  'many comments': bash('', "# it's line §\n", 'true'),
  'many blank lines': bash('', '\n', 'true'),
  'many continuations': bash('echo', ' \\\n a§'),
  'one long word': bash('echo ', 'abcdefgh'),
  'one word of many parts': bash('echo ', `a"$b"'c'`),
  'one long string': bash('echo "', '中文 text $HOME ', '"'),
  'long arithmetic': bash('echo $((1', ' + §', '))'),
  'long array': bash('a=(', 'item§ ', ')'),
  'one quoted here-doc': suspectHereDoc,
  'many here-docs': bash('', "cat > f§ <<'EOF'\ntext\nEOF\n"),
  'one unquoted here-doc': bash('cat <<EOF\n', 'line § of $HOME and $(date)\n', 'EOF'),
  'many unquoted here-docs': bash('', 'cat <<EOF\n$USER §\nEOF\n'),
  'many substitutions': bash('echo', ' $(basename a§) `pwd`'),
  'nested substitutions': bash('', 'echo "$(cat "$(ls "$(dirname "${a:-$(pwd)}/§")")")"\n'),
  'nesting past the limit': bash('echo ', '$('),
  'many backticks': bash('echo', ' `a§`'),
  'many evals': bash('', `eval 'bash -c "echo §"'\n`),
  'many Windows paths': bash('', raw`ls C:\work\dir§ # it's here` + '\n'),
  'many findings': repeated('', 'echo "$env:NAME§" %TEMP%\n'),
  'many findings in Chinese on one line': repeated('', 'echo 你好 $env:NAME§; '),
  'many backslash paths': repeated('cat', raw` src\file§.rs`),
  'many hand-offs': repeated('', 'cmd /c "echo §"\n'),
  'unparseable text': bash('', ') fi } done ( § { ;; '),
  'unclosed quote': bash('echo "', 'text § '),
  'unclosed braces': bash('echo ', '${a:-{'),
  'many words ending in a brace': bash('echo', ' a§}'),
  'PowerShell statements': repeated('', POWERSHELL_CODE),
  'PowerShell pipeline': repeated('Get-Content a.txt', " | Select-String -Pattern 'x§'"),
  'PowerShell blocks': repeated('', "if (Test-Path f§) { Get-Content f§ } else { Write-Output 'none' }\n"),
  'PowerShell here-string': repeated("@'\n", 'print(§)\n', "'@ | python -"),
  'PowerShell in a hand-off': repeated('powershell -Command "', 'Get-Content f§; ', '"'),
  'CMD lines': repeated('@echo off\r\n', 'set NAME§=%TEMP%\r\nif exist f§ type f§\r\n'),
  'CMD chain': repeated(raw`cd /d C:\app`, ' && dir /b d§'),
}

const stderr = (shape) => (size) => ({ command: 'npm test', stdout: '', stderr: shape(size), exitCode: 1 })

export const outcomeShapes = {
  'a long test log': stderr(repeated('', 'FAIL src/cart§.test.ts > expected 1 to be 2\n')),
  'blank lines': stderr(repeated('', '\n')),
  'one long line': stderr(repeated('', 'niu: line 1: ')),
  'many missing programs': stderr(repeated('', 'niu: line 1: tool§: command not found\n')),
  'one long program name': stderr(repeated('niu: line 1: ', 'x', ': command not found\n')),
  'many missing files': stderr(repeated('', "ls: cannot access 'srcfile§.rs': No such file or directory\n")),
  'garbled text': stderr(repeated('', '\ufffd\ufffd\u04b2\ufffd ')),
  'large stdout': (size) => ({
    command: 'ipconfig',
    stdout: repeated('', 'line §\r\n')(size),
    stderr: '',
    exitCode: 1,
  }),
  'a long command and a long log': (size) => ({
    ...outcomeShapes['many missing files'](size / 2),
    command: commandShapes['many backslash paths'](size / 2),
  }),
}
