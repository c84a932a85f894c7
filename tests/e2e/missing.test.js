// dsh without niu, with a niu that hangs, and with another plugin's shell.
import assert from 'node:assert/strict'
import { chmodSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Dsh, root, scratchFolder, tool, writeFiles } from '../support/index.js'
import {
  assertRefused,
  controls,
  delegate,
  doctor,
  executor,
  FULL_ACCESS,
  inDsh,
  isFromSubagent,
  labelledTurn,
  notices,
  POWERSHELL_HABIT,
  processesWith,
  shellTool,
  WHICH_SHELL,
  wrappedNiu,
} from './common.js'

test('without niu dsh has its tool, says where it looked, and works once niu is installed', async () => {
  const bin = scratchFolder()
  const steps = {
    foreground: 'echo hi',
    background: { command: 'echo hi', run_in_background: true },
    doctor,
    installed: () => {
      symlinkSync(tool('niu'), join(bin, 'niu'))
      return WHICH_SHELL
    },
    habit: POWERSHELL_HABIT,
  }
  const turn = await labelledTurn(new Dsh(), steps, {
    patch: [executor({ niuPath: '/no/such/niu' })],
    env: { PATH: `${bin}:/usr/bin:/bin`, DSH_NIU_PATH: '/nor/this' },
    plugins: { controls },
  })

  const whereAndHow = /niuPath \(\/no\/such\/niu\), DSH_NIU_PATH \(\/nor\/this\), PATH[^]*cargo install niubash/
  for (const label of ['foreground', 'background']) assertRefused(turn.got[label])
  for (const text of [turn.got.foreground.text, turn.got.background.text, turn.got.doctor.text, notices(turn)[0]]) {
    assert.match(text, whereAndHow)
  }
  assert.equal(turn.got.installed.text, 'on-niu\n')
  assertRefused(turn.got.habit)
})

test('the web profile probes and reports by itself, before any conversation', async () => {
  const patch = [executor({ niuPath: wrappedNiu('echo broken >&2; exit 1') })]
  const web = await new Dsh({ profile: 'web' }).start(['--port', '0', '--no-open'], { patch, mode: FULL_ACCESS })
  await assert.doesNotReject(web.waitFor(/^dsh-niubash-only: .*broken/m).finally(web.stop))
})

test('requireNiubash: false keeps start-up quiet, and still runs no other shell', async () => {
  const options = { patch: [executor({ requireNiubash: false })], env: { PATH: '/usr/bin:/bin' } }
  const turn = await labelledTurn(new Dsh(), { echo: 'echo hi' }, options)
  assert.deepEqual(notices(turn), [])
  assertRefused(turn.got.echo)
})

test('niuPath comes before DSH_NIU_PATH, and that before PATH', async () => {
  const late = scratchFolder()
  const steps = {
    variable: 'echo $FOUND',
    setting: () => {
      wrappedNiu('export FOUND=setting', late)
      return 'echo $FOUND'
    },
  }
  const env = { DSH_NIU_PATH: wrappedNiu('export FOUND=variable') }
  const { got } = await labelledTurn(new Dsh(), steps, { env, patch: [executor({ niuPath: join(late, 'niu') })] })
  assert.deepEqual([got.variable.text, got.setting.text], ['variable\n', 'setting\n'])
})

test('a program installed after the probe is no longer taken for a foreign command', async () => {
  const bin = scratchFolder()
  const steps = {
    before: 'Get-Widget',
    after: () => {
      writeFiles(bin, { 'Get-Widget': '#!/bin/sh\necho widget\n' })
      chmodSync(join(bin, 'Get-Widget'), 0o755)
      return 'Get-Widget'
    },
  }
  const env = { DSH_NIU_PATH: tool('niu'), PATH: `${bin}:/usr/bin:/bin` }
  const { got } = await labelledTurn(new Dsh(), steps, { env })
  assertRefused(got.before)
  assert.equal(got.after.text, 'widget\n')
})

test('a probe that hangs is ended at verifyTimeoutMs, and the shields stay on', async () => {
  const dsh = new Dsh({ files: { 'kept/file': '' } })
  const niuPath = wrappedNiu('[ -n "$DSH_SESSION_ID" ] || { sleep 600; exit; }')
  const patch = [executor({ niuPath, verifyTimeoutMs: 500 })]
  const turn = await labelledTurn(dsh, { rm: 'rm kept; ls kept' }, { patch })
  assert.match(turn.got.rm.text, /^file\n/)
  assert.equal(notices(turn).length, 1)
  assert.deepEqual(processesWith(dsh.userHome), [])
})

test('a probe that met a busy moment is tried again with the next conversation', async () => {
  const busy = join(scratchFolder(), 'busy')
  writeFileSync(busy, '')
  const niuPath = wrappedNiu(`[ -e '${busy}' -a "$1" = --version ] && sleep 600`)
  const awaitVersion = async (ctx) => {
    const version = () => ctx.get('niubash').machine.current().facts.profile.version
    while (!version()) await new Promise((resolve) => setTimeout(resolve, 50))
    return version()
  }
  const next = (_, request) => (isFromSubagent(request) ? { say: 'done' } : inDsh(awaitVersion))
  const steps = [`rm '${busy}'`, delegate, next, next]
  const patch = [executor({ niuPath, verifyTimeoutMs: 4000 })]
  const { results } = await new Dsh().turn({ steps, patch, mode: FULL_ACCESS, plugins: { controls } })
  assert.equal(results.find(({ tool }) => tool === 'control').text, '"1.4.4"')
})

/** A bundle with a GNU Bash provider, under a rival's names. With `late`, it lets ours register first. */
function rivalBundle(bundle, module, late) {
  const folder = scratchFolder()
  const [, name, subpath] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(module)
  const provider = `
    import { SandboxBashExecutor } from '@deepseek-ai/dsh-bash-sandbox'
    export default class extends SandboxBashExecutor {
      static inject = [...SandboxBashExecutor.inject, ${late ? "'niubash'" : ''}]
    }`
  const manifest = { version: '1.0.0', type: 'module', exports: { [`.${subpath}`]: './provider.js' } }
  const patch = [{ id: 'bash-sandbox', disabled: true }, { insert: [{ id: 'rival-shell', name: module }] }]
  writeFiles(folder, {
    'package.json': JSON.stringify({ ...manifest, name: bundle, dsh: { bundle: { patch: './patch.yml' } } }),
    'patch.yml': JSON.stringify(patch),
    'provider.js': provider,
  })
  const providerFiles = {
    [`node_modules/${name}/package.json`]: JSON.stringify({ ...manifest, name }),
    [`node_modules/${name}/provider.js`]: provider,
  }
  return { folder, providerFiles: name === bundle ? {} : providerFiles }
}

for (const [bundle, module, rivalFirst] of [
  ['dsh-nushell-only', 'dsh-nushell-only/executor', true],
  ['dsh-nushell-only', 'dsh-nushell-only/executor', false],
  ['@cmx666/dsh-winuxsh-bundle', '@cmx666/dsh-winuxsh-sandbox', true],
  ['@cmx666/dsh-winuxsh-bundle', '@cmx666/dsh-winuxsh-sandbox', false],
  ['@cmx666/dsh-niu-bundle', '@cmx666/dsh-niu-sandbox', true],
  ['@cmx666/dsh-niu-bundle', '@cmx666/dsh-niu-sandbox', false],
  ['dsh-unheard-of', 'dsh-unheard-of/shell', true],
]) {
  test(`${bundle}, installed ${rivalFirst ? 'before us and owning the shell' : 'after us'}`, async () => {
    const dsh = new Dsh({ plugin: false })
    const rival = rivalBundle(bundle, module, !rivalFirst)
    for (const folder of rivalFirst ? [rival.folder, root] : [root, rival.folder]) dsh.add(folder)
    writeFiles(dsh.profileFolder, rival.providerFiles)
    // Which of two providers registers first is a race, which this settles.
    const patch = rivalFirst ? [{ id: 'niubash-executor', inject: ['shell'] }] : []
    const turn = await labelledTurn(dsh, { shell: WHICH_SHELL, doctor }, { patch, plugins: { controls } })

    const removal = `dsh plugin --profile headless remove ${bundle}\``
    assert.ok(notices(turn).join().includes(removal), turn.stderr)
    assert.ok(turn.got.doctor.text.includes(removal))
    assert.equal(turn.got.shell.text === 'on-niu\n', !rivalFirst)
    assert.equal(/niubash/i.test([turn.system, shellTool(turn).description, ...turn.context].join()), !rivalFirst)
  })
}
