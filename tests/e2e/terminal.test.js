// Shells that last: the minimal preset's `bash`, and the optional terminal tools.
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { before, describe, test } from 'node:test'
import { Dsh, writeFiles } from '../support/index.js'
import {
  assertRefused,
  change,
  controls,
  executor,
  HAND_OFF,
  inDsh,
  labelledTurn,
  needsSandbox,
  pluginFiles,
  POWERSHELL_HABIT,
  WHICH_SHELL,
} from './common.js'

const finished = (output, exitCode = 0) => `${output}\n[Command finished with exit code ${exitCode}]`
const writeText = (file, text) => `cat > ${file} <<'EOF'\n${text}\nEOF`

describe("the persistent shell, confined, with Windows' rows", needsSandbox, () => {
  const dsh = new Dsh({ profile: 'web', files: { 'kept/file': '' } })
  const texts = { 4500: 'x'.repeat(4500), large: "\tit's 中文 ! \\n $HOME\n".repeat(10_000), tab: 'a\tb' }
  let got, filesAtEnd

  before(async () => {
    const steps = {
      shell: WHICH_SHELL,
      undefinedYet: 'echo app-$env:latest',
      define: 'env=prod; Get-Thing() { echo thing; }; cd kept',
      defined: 'echo app-$env:latest; Get-Thing; ls; cd ..',
      handOff: HAND_OFF,
      rm: 'rm kept',
      ...Object.fromEntries(Object.entries(texts).map(([name, text]) => [`write-${name}`, writeText(name, text)])),
      longKeepsState: `long=yes # ${texts[4500]}`,
      state: 'echo $long; false',
      confined: 'echo x > ../confined',
      exit: 'exit 3',
      afterExit: 'echo "long=$long"',
      errexit: 'set -e; (exit 5); echo unreached',
      reopened: 'true',
      unconfine: change(executor({ sandbox: false })),
      onHost: 'env=prod; echo x > ../on-host',
      confine: change(executor({ sandbox: true })),
      confinedAgain: 'echo x > ../confined-again',
      forgotten: () => {
        filesAtEnd = pluginFiles(dsh)
        return 'echo app-$env:latest'
      },
    }
    const options = { preset: 'minimal', windowsRows: true, mode: 'workspace-write', plugins: { controls } }
    ;({ got } = await labelledTurn(dsh, steps, options))
  })

  test('it is niu, with the checks and the shields', () => {
    assert.equal(got.shell.text, finished('on-niu'))
    assertRefused(got.handOff)
    assert.match(got.rm.text, /Is a directory[^]*exit code 1\]$/)
  })

  test('what earlier calls defined is no ground for a refusal, until the shell is replaced', () => {
    assertRefused(got.undefinedYet)
    assert.equal(got.defined.text, finished('app-prod:latest\nthing\nfile'))
    assertRefused(got.forgotten)
  })

  test('long commands and tabs arrive whole, keep their effect, and leave no file', () => {
    for (const [name, text] of Object.entries(texts)) {
      assert.equal(readFileSync(join(dsh.workspace, name), 'utf8'), `${text}\n`, name)
    }
    assert.equal(got.state.text, finished('yes', 1))
    assert.ok(filesAtEnd.length <= 3, `more than the folder and the shields: ${filesAtEnd}`)
  })

  test('exit and set -e end the shell, as in Bash', () => {
    assert.match(got.exit.text, /\[shell exited: code 3\]/)
    assert.match(got.errexit.text, /^(exit\n)?\[shell exited: code 5\]/)
    assert.equal(got.afterExit.text, finished('long='))
  })

  test('a change of `sandbox` reaches a shell that is already open', () => {
    const written = ['confined', 'on-host', 'confined-again'].map((name) => existsSync(join(dsh.folder, name)))
    assert.deepEqual(written, [false, true, false])
    assert.match(got.confinedAgain.text, /ran in a new shell/)
  })
})

test("the terminal tools open niu and check only what goes to the shell, with Windows' rows", async () => {
  const dsh = new Dsh({ files: { 'kept/file': '' } })
  const manifest = JSON.parse(readFileSync(join(dsh.profileFolder, 'package.json'), 'utf8'))
  manifest.dsh.profile.bundles.push('@deepseek-ai/dsh-experimental-terminal-bundle')
  writeFiles(dsh.profileFolder, { 'package.json': JSON.stringify(manifest) })
  const send = (text) => ({ tool: 'terminal_send', input: { sessionId: 'pty-1', text } })
  const steps = {
    open: { tool: 'terminal_open', input: { type: 'shell' } },
    shell: send(WHICH_SHELL),
    habit: send(POWERSHELL_HABIT),
    rm: send('rm kept'),
    long: send(`echo ${'x'.repeat(5000)} | wc -c`),
    program: send('head -n 1 > typed'),
    input: send(POWERSHELL_HABIT),
    unconfine: change(executor({ sandbox: false })),
    outdated: send('true'),
  }
  const { got } = await labelledTurn(dsh, steps, { windowsRows: true, plugins: { controls } })

  assert.match(got.shell.text, /^on-niu$/m)
  assertRefused(got.habit)
  assert.ok(existsSync(join(dsh.workspace, 'kept', 'file')))
  assert.match(got.long.text, /^5001$/m)
  assert.equal(readFileSync(join(dsh.workspace, 'typed'), 'utf8'), `${POWERSHELL_HABIT}\n`)
  assert.match(got.outdated.text, /Close it and open a new one/)
})

test("the user's own sidebar terminal starts what it did before", async () => {
  const shells = inDsh((ctx, _, agent) => ctx.get('terminalController').shells(agent, new AbortController().signal))
  const offered = async (options) => {
    const { got } = await labelledTurn(new Dsh({ profile: 'web', ...options }), { shells }, { plugins: { controls } })
    assert.ok(!got.shells.isError, got.shells.text)
    return got.shells.text
  }
  assert.equal(await offered({}), await offered({ plugin: false }))
})
