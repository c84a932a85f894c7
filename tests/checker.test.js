import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Checker } from 'dsh-niubash-only/checker'
import { currentGeneration, liveCore } from '../plugin/core/instance.js'

const FAULT = /Nothing ran[^]*The checker failed on this command/
const windows = new Checker({ platform: 'windows' })
const linux = new Checker({ platform: 'linux' })
const fragments = (command) => windows.check(command).findings.map(({ start, end }) => command.slice(start, end))

test('Bash gives null, and a refusal has exactly the documented fields', () => {
  assert.equal(windows.check('ls -la | grep "$HOME"'), null)
  assert.equal(windows.check(''), null)
  const refusal = windows.check('echo $env:PATH')
  assert.deepEqual(Object.keys(refusal), ['findings', 'rewrite', 'message'])
  assert.deepEqual(Object.keys(refusal.findings[0]), ['rule', 'message', 'start', 'end'])
  assert.match(refusal.rewrite, /^echo "?\$PATH"?$/)
  assert.match(refusal.message, /nothing ran/i)
  assert.equal(windows.check('Invoke-Pester').rewrite, null)
})

test('the platform decides', () => {
  assert.equal(windows.check('make >nul'), null)
  assert.notEqual(linux.check('make >nul'), null)
})

test('offsets count UTF-16 code units', () => {
  for (const text of ['', '中文', '😀😀', '\ud83d', 'a\udc00\ud800']) {
    assert.deepEqual(fragments(`echo '${text}' $env:PATH`), ['$env:PATH'], text)
    assert.equal(windows.check(`echo '${text}'`), null)
  }
})

test('a command is checked whole up to 1 MiB, and refused past it', () => {
  const padded = (bytes) => `cat <<'EOF'\n${'x'.repeat(bytes - 16)}\nEOF`
  assert.equal(windows.check(padded(2 ** 20)), null)
  assert.deepEqual(fragments(`${padded(2 ** 20 - 15)}\necho $env:PATH`), ['$env:PATH'])
  for (const command of [padded(2 ** 20 + 1), padded(2 ** 26), `echo ${'😀'.repeat(2 ** 18)}`]) {
    assert.match(windows.check(command).message, /1 MiB/)
  }
})

test('hints come from stderr, and an ordinary failure has none', () => {
  const stderr = 'niu: line 1: frobnicate: command not found\n'
  assert.match(
    linux.hint({ command: 'frobnicate', stdout: '', stderr, exitCode: 127 }),
    /^Niubash hint \(.*frobnicate.*$/,
  )
  assert.equal(linux.hint({ command: 'npm test', stdout: '1 failing', stderr: '\ud800', exitCode: 1 }), null)
  assert.equal(linux.hint({ command: 'sleep 9', exitCode: null }), null)
})

test('a bad argument is named', () => {
  for (const [call, message] of [
    [() => new Checker({ platform: 'win32' }), "platform must be 'windows' or 'linux', not 'win32'"],
    [() => new Checker('windows'), "options must be an object, not 'windows'"],
    [() => windows.check(), 'command must be a string, not undefined'],
    [() => windows.check(['ls']), "command must be a string, not [ 'ls' ]"],
    [() => windows.hint(null), 'outcome must be an object, not null'],
    [() => windows.hint({ stderr: 1 }), 'stderr must be a string, not 1'],
    [() => windows.hint({ exitCode: '1' }), "exitCode must be an integer or null, not '1'"],
  ]) {
    assert.throws(call, { name: 'TypeError', message })
  }
})

test('memory does not grow over 100,000 checks', () => {
  const commands = ['git status', 'for f in *.ps1; do echo "$f"; done', 'Get-Content a.txt | Select-Object -First 3']
  const sizeAfter = (checks) => {
    for (let index = 0; index < checks; index++) windows.check(commands[index % commands.length])
    return liveCore().linearMemory().buffer.byteLength
  }
  const warm = sizeAfter(1000)
  assert.equal(sizeAfter(100_000), warm)
})

test('a trap in the core refuses one command, and the next gets a fresh instance', (t) => {
  const { check } = liveCore().Checker.prototype
  // A length past the input buffer makes the core panic.
  const overrun = function () {
    return check.call(this, 2 ** 30)
  }
  t.mock.method(liveCore().Checker.prototype, 'check', overrun, { times: 1 })
  assert.match(windows.check('ls').message, FAULT)
  assert.equal(windows.check('ls'), null)
  assert.deepEqual(fragments('echo $env:PATH'), ['$env:PATH'])
})

test('a stack overflow in the core does the same', () => {
  const command = `${'echo $('.repeat(8)}pwsh -c x${')'.repeat(8)}`
  const ordinary = windows.check(command)
  const generation = currentGeneration()
  // Tries on the way back from the end of the stack, until there is room to enter the core but not to finish.
  const atEndOfStack = () => {
    try {
      return atEndOfStack()
    } catch {
      return windows.check(command)
    }
  }
  const fault = atEndOfStack()
  assert.match(fault.message, FAULT)
  assert.ok(currentGeneration() > generation)
  assert.deepEqual(windows.check(command), ordinary)
  assert.equal(linux.check('ls'), null)
})
