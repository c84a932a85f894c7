// Enabling, reloading and removing the plugin, and a dsh whose internals have changed.
import assert from 'node:assert/strict'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Dsh } from '../support/index.js'
import {
  assertRefused,
  controls,
  FULL_ACCESS,
  inDsh,
  labelledTurn,
  notices,
  pluginFiles,
  POWERSHELL_HABIT,
  WHICH_SHELL,
} from './common.js'

/** What each preset shows the model, and what is listening and on disk, after each change of the bundle's state. */
async function observeToggles(ctx, { states, storage }) {
  const { existsSync, readdirSync } = await import('node:fs')
  const observe = async () => {
    await ctx.loader.await()
    await ctx.get('niubash')?.machine.ready()
    const presets = {}
    for (const { id } of await ctx.get('agentPresets').list()) {
      const scope = await ctx.get('agentPresets').acquireScope(id)
      const { sections, tools } = await ctx.get('systemPrompt').assemble({ scope: scope.key })
      // The prompt names this boot's port.
      presets[id] = JSON.stringify({ sections, tools }).replaceAll(/127\.0\.0\.1:\d+/g, '')
      await scope[Symbol.asyncDispose]()
    }
    const hooks = Object.entries(ctx.events._hooks).filter(([, list]) => list.length > 0)
    return {
      presets,
      listeners: Object.fromEntries(hooks.map(([event, list]) => [event, list.length])),
      folders: existsSync(storage) ? readdirSync(storage).length : 0,
    }
  }
  const observed = [await observe()]
  for (const enabled of states) {
    await ctx.get('pluginManager').setBundleEnabled('dsh-niubash-only', enabled)
    observed.push(await observe())
  }
  return observed
}

test("disabling restores stock dsh and enabling takes over again, live, with Windows' presets", async () => {
  const observe = async (plugin, states) => {
    const dsh = new Dsh({ profile: 'web', ...plugin })
    const data = { states, storage: join(dsh.userHome, '.cache', 'dsh-niubash-only') }
    const config = await dsh.dumpConfig()
    const presets = config.split(/^(?=- id: )/m).filter((row) => row.startsWith('- id: preset-'))
    const patch = presets
      .join('')
      .replaceAll(/!!js process\.platform ([=!])== 'win32'/g, (_, sign) => String(sign === '='))
    return (await dsh.inside(observeToggles, { data, patch, mode: FULL_ACCESS })).value
  }
  const [stock] = await observe({ plugin: false }, [])
  const [first, off, on, offAgain, onAgain] = await observe({}, [false, true, false, true])

  assert.match(stock.presets.minimal, /"name":"pwsh"/)
  assert.match(first.presets.minimal, /"name":"bash"/)
  assert.equal(first.folders, 1)
  for (const state of [off, offAgain]) assert.deepEqual(state, stock)
  for (const state of [on, onAgain]) assert.deepEqual(state, first)
})

test("with the executor row disabled, dsh's own rows are left as they are", async () => {
  const patch = [
    { id: 'niubash-executor', disabled: true },
    { id: 'pwsh-sandbox', disabled: false },
  ]
  const { tools, system } = await new Dsh().turn({ windowsRows: true, patch })
  assert.match(tools.find(({ name }) => name === 'pwsh').description, /PowerShell/)
  assert.doesNotMatch(JSON.stringify([tools, system]), /"name":"bash"|Niubash/)
})

test('the folder of a dsh that was killed is removed by the next', async () => {
  const dsh = new Dsh()
  const storage = join(dsh.userHome, '.cache', 'dsh-niubash-only')
  const [dead, alive] = [`dsh-niubash-${2 ** 22 + 1}-abcdef`, `dsh-niubash-${process.pid}-abcdef`]
  for (const name of [dead, alive]) mkdirSync(join(storage, name), { recursive: true })
  await labelledTurn(dsh, { shell: WHICH_SHELL })
  assert.deepEqual(pluginFiles(dsh), [alive])
})

/** Makes dsh deaf to the takeover's listener, as if the event had been renamed. */
const withoutConfigEvent = `export function apply(ctx) {
  ctx.on('internal/listener', (name) => (name === 'internal/config' ? () => {} : undefined), { global: true })
  ctx.provide('changed', true)
}`

for (const [preset, checkedAtTheSeam] of [
  ['standard', true],
  ['minimal', false],
]) {
  test(`if dsh's rows can no longer be adapted, ${preset} has no unchecked shell`, async () => {
    const turn = await labelledTurn(
      new Dsh({ profile: 'web' }),
      { shell: WHICH_SHELL, habit: POWERSHELL_HABIT },
      { preset, plugins: { withoutConfigEvent }, patch: [{ id: 'niubash-takeover', inject: ['changed'] }] },
    )
    assert.match(notices(turn).join(), /does not let the plugin take over/)
    assertRefused(turn.got.habit)
    if (checkedAtTheSeam) assert.equal(turn.got.shell.text, 'on-niu\n')
    else assertRefused(turn.got.shell)
  })
}

test('if the sandbox hands back an argv of another shape, nothing runs', async () => {
  const reshape = inDsh((ctx) => {
    ctx.get('sandbox').confine = async (argv) => ({ argv: ['sh', '-c', argv.at(-1)], runnerFailureRules: [] })
  })
  const options = { mode: 'workspace-write', plugins: { controls } }
  const { got } = await labelledTurn(new Dsh(), { reshape, shell: 'echo ran' }, options)
  assertRefused(got.shell)
  assert.match(got.shell.text, /update or remove the plugin/)
})

test('the persistent shell is refused while the executor row cannot start', async () => {
  const patch = [{ id: 'niubash-executor', config: { sandbox: 'no' } }]
  const { got } = await labelledTurn(
    new Dsh({ profile: 'sdk-minimal' }),
    { shell: 'echo ran' },
    { patch, windowsRows: true },
  )
  assertRefused(got.shell)
  assert.match(got.shell.text, /niubash-executor .* did not start/)
})
