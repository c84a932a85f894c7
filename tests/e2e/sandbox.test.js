import assert from 'node:assert/strict'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Dsh, scratchFolder } from '../support/index.js'
import {
  assertRefused,
  controls,
  doctor,
  executor,
  FULL_ACCESS,
  inDsh,
  jobOutput,
  labelledTurn,
  needsSandbox,
  notices,
  pluginFiles,
  POWERSHELL_HABIT,
  WHICH_SHELL,
  wrappedNiu,
} from './common.js'

const WAYS_ON = /approval.*newer Niubash.*`sandbox: false`/
const escalated = (command) => ({ command, sandbox_permissions: FULL_ACCESS, justification: 'A test' })

/** Approves whatever dsh asks, and says on stderr that it was asked. */
const approver = `export function apply(ctx) {
  ctx.on('approval/request', async () => (console.error('approval asked'), 'allowed-once'), { global: true })
}`

async function runDirectly(ctx, { command, stdin }) {
  const shell = ctx.get('shell')
  return (await shell.execute(shell.resolve({ command, stdin }))).result()
}

for (const [mode, writesInside, writesOutside] of [
  ['read-only', false, false],
  ['workspace-write', true, false],
  [FULL_ACCESS, true, true],
]) {
  test(`${mode}: dsh's policy holds, and so do the shields`, needsSandbox, async () => {
    const dsh = new Dsh({ files: { 'kept/file': '', 'remove.sh': 'rm kept\n' } })
    const outside = join(dsh.userHome, 'outside')
    const long = (tail) => `text='${'中x'.repeat(200_000)}'\necho \${#text}\n${tail}`
    const steps = {
      shell: `${WHICH_SHELL} | cat`,
      inside: 'echo x > inside',
      outside: `echo x > '${outside}'`,
      rm: 'rm kept',
      nestedRm: `niu -c 'command rm kept'; niu remove.sh`,
      rmdir: 'rmdir kept',
      apostrophe: `echo "it's $(echo here)" | cat`,
      long: long('exit 3'),
      longWithInput: inDsh(runDirectly, { command: long('cat'), stdin: 'from stdin' }),
      doctor,
    }
    const turn = await labelledTurn(dsh, steps, { mode, plugins: { controls }, env: { LANG: 'C.UTF-8' } })
    const { got } = turn

    assert.equal(got.shell.text, 'on-niu\n')
    assert.equal(existsSync(join(dsh.workspace, 'inside')), writesInside)
    assert.equal(existsSync(outside), writesOutside)
    if (!writesOutside)
      assert.match(got.outside.text, new RegExp(`\\[sandbox: file access denied under ${mode} mode\\]`))

    assert.deepEqual(readdirSync(join(dsh.workspace, 'kept')), ['file'])
    for (const label of ['rm', 'nestedRm']) assert.match(got[label].text, /Is a directory[^]*\[exit code: 1\]$/)
    assert.match(got.rmdir.text, /\[exit code: 1\]$/)
    assert.equal(got.apostrophe.text, "it's here\n")
    assert.equal(got.long.text, '400000\n[exit code: 3]')
    const { stdout, sandbox } = JSON.parse(got.longWithInput.text)
    assert.deepEqual([stdout.text, sandbox.mode], ['400000\nfrom stdin', mode])

    assert.match(got.doctor.text, new RegExp(`dsh's policy, now ${mode}`))
    assert.deepEqual([notices(turn), pluginFiles(dsh)], [[], []])
  })
}

test('sandbox: false runs on the host, reports full access, and tells the user and the model', async () => {
  const dsh = new Dsh()
  const steps = { write: 'echo x > ../outside', direct: inDsh(runDirectly, { command: 'true' }) }
  const options = { mode: 'read-only', patch: [executor({ sandbox: false })], plugins: { controls } }
  const turn = await labelledTurn(dsh, steps, options)

  assert.ok(existsSync(join(dsh.folder, 'outside')))
  assert.deepEqual(JSON.parse(turn.got.direct.text).sandbox, { mode: FULL_ACCESS, denied: false })
  assert.match(notices(turn).join(), /`sandbox: false` is set.*danger-full-access/)
  assert.match(turn.system, /sandbox: false|danger-full-access/)
})

test('without a sandbox nothing runs, until the user approves', async () => {
  const dsh = new Dsh()
  const brokenSandbox = {
    id: 'sandbox',
    config: { runnerCommand: ['no-such-runner'], runnerFailureSignatures: ['x:'] },
  }
  const steps = {
    foreground: 'touch foreground',
    background: { command: 'touch background', run_in_background: true },
    job: jobOutput,
    refused: escalated(POWERSHELL_HABIT),
    approved: escalated('touch approved'),
  }
  const turn = await labelledTurn(dsh, steps, {
    mode: 'workspace-write',
    patch: [brokenSandbox],
    plugins: { approver },
  })

  assertRefused(turn.got.foreground)
  for (const label of ['foreground', 'job']) assert.match(turn.got[label].text, WAYS_ON)
  assertRefused(turn.got.refused)
  assert.equal(turn.stderr.match(/approval asked/g).length, 1, 'a refused command is not put to the user')
  assert.deepEqual(readdirSync(dsh.workspace), ['approved'])
  assert.match(notices(turn).join(), /sandbox/)
})

test('a niu that the sandbox hides is not run outside it', needsSandbox, async () => {
  const dsh = new Dsh()
  const patch = [executor({ niuPath: wrappedNiu('', scratchFolder('/tmp')) })]
  const { got } = await labelledTurn(dsh, { write: 'touch ran' }, { mode: 'workspace-write', patch })

  assertRefused(got.write)
  assert.match(got.write.text, WAYS_ON)
  assert.deepEqual(readdirSync(dsh.workspace), [])
})

for (const smokeTest of [true, false]) {
  test(`a niu that dies when confined, with smokeTest: ${smokeTest}`, needsSandbox, async () => {
    const niuPath = wrappedNiu('true 2>/dev/null >>"$HOME/history" || { echo "niu: no history file" >&2; exit 1; }')
    const options = { mode: 'workspace-write', patch: [executor({ niuPath, smokeTest })] }
    const turn = await labelledTurn(new Dsh(), { echo: 'echo ran' }, options)

    assert.match(turn.got.echo.text, /^\[stderr\]\nniu: no history file\n[^]*\[exit code: 1\]$/)
    assert.equal(WAYS_ON.test(turn.got.echo.text), smokeTest)
    assert.equal(/no history file/.test(notices(turn).join()), smokeTest)
  })
}
