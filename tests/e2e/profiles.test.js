// Every shipped profile and preset, with Linux's rows and with Windows'.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { briefing, Dsh, runTurn } from '../support/index.js'
import {
  assertRefused,
  change,
  controls,
  delegate,
  doctor,
  executor,
  FULL_ACCESS,
  HINT,
  isFromSubagent,
  labelledTurn,
  notices,
  POWERSHELL_HABIT,
  shellTool,
  WHICH_SHELL,
} from './common.js'

/** What dsh's own PowerShell tools and sections say. */
const POWERSHELL_CLAIM = /a PowerShell (command|shell)|this is PowerShell|pwsh -Command|\bpwsh(\??:| tool| result)/i
const COMMANDS = [WHICH_SHELL, POWERSHELL_HABIT, 'frobnicate']

const shellNames = (tools) => tools.map(({ name }) => name).filter((name) => /bash|pwsh|shell/.test(name))

function assertTaught({ system, tools, context }) {
  assert.deepEqual(shellNames(tools), ['bash'])
  assert.match(shellTool({ tools }).description, /Niubash/)
  assert.doesNotMatch([system, JSON.stringify(tools), ...context].join('\n'), POWERSHELL_CLAIM)
}

function assertCheckedAndHinted([shell, habit, missing]) {
  assert.match(shell.text, /^on-niu\n/)
  assertRefused(habit)
  assert.match(missing.text, HINT)
  assert.match(missing.text, /exit code:? 127\]$/)
}

for (const windowsRows of [false, true]) {
  const rows = windowsRows ? "Windows' rows" : "Linux's rows"

  for (const [profile, preset] of [
    ['headless'],
    ['sdk'],
    ['sdk-minimal'],
    ['acp'],
    ['web', 'standard'],
    ['web', 'minimal'],
    ['web', 'cordis'],
  ]) {
    test(`${profile} ${preset ?? ''} with ${rows}`, async () => {
      const turn = await runTurn({ profile, preset, windowsRows, mode: FULL_ACCESS, steps: COMMANDS })
      assertTaught(turn)
      assertCheckedAndHinted(turn.results)
      assert.deepEqual(notices(turn), [])
    })
  }

  test(`web ptc with ${rows}`, async () => {
    const program = (command) => ({
      tool: 'run_code',
      input: {
        description: 'A scripted program',
        code: `const { stdout, stderr, exitCode } = await tools.bash(${JSON.stringify({ command, description: 'x' })})
          console.log(stdout.text + stderr.text + '[exit code: ' + exitCode + ']')`,
      },
    })
    const turn = await runTurn({
      profile: 'web',
      preset: 'ptc',
      windowsRows,
      mode: FULL_ACCESS,
      steps: COMMANDS.map(program),
    })
    assert.match(turn.system, /\/\*\*[^]{0,2500}Niubash[^]{0,2500}\*\/\n +bash: /)
    assert.doesNotMatch(turn.system, POWERSHELL_CLAIM)
    assertCheckedAndHinted(turn.results)
  })
}

test("a subagent is taught, checked and hinted, and /niubash answers, with Windows' rows", async () => {
  const { promise: childDone, resolve: finishChild } = Promise.withResolvers()
  const commands = [...COMMANDS]
  const next = (_, request) => {
    if (!isFromSubagent(request)) return childDone
    if (commands.length === 0) finishChild({ say: 'done' })
    return commands.shift() ?? childDone
  }
  const turn = await runTurn({
    profile: 'web',
    windowsRows: true,
    mode: FULL_ACCESS,
    slash: ['/niubash doctor', '/niubash  DOCTOR ', '/niubash heal'],
    steps: [delegate, ...Array(COMMANDS.length + 2).fill(next)],
  })
  const child = briefing(turn.requests.find(isFromSubagent))
  assert.match(child.system, /Niubash/)
  assertTaught(child)
  assertCheckedAndHinted(turn.results.filter(({ tool }) => tool === 'bash'))

  assert.deepEqual(
    turn.slash.map(({ kind }) => kind),
    ['success', 'success', 'error'],
  )
  assert.match(turn.slash[0].text, /1\.4\.4[^]*shell provider: +dsh-niubash-only/)
  assert.equal(turn.slash[2].text, 'Usage: /niubash doctor')
})

test("a user's own preset with only a PowerShell tool gets bash, with its settings", async () => {
  const plugins = [{ id: 'mine', name: '@deepseek-ai/dsh-tool-pwsh', config: { enableRunInBackground: false } }]
  const patch = [{ insert: [{ id: 'own', name: '@deepseek-ai/dsh-agent-preset', config: { id: 'own', plugins } }] }]
  const turn = await runTurn({ profile: 'web', preset: 'own', patch, mode: FULL_ACCESS, steps: COMMANDS })
  assertTaught(turn)
  assertCheckedAndHinted(turn.results)
  assert.equal(shellTool(turn).input_schema.properties.run_in_background, undefined)
})

test("bash stays the only shell when a change of settings makes dsh reload Windows' rows", async () => {
  const steps = { change: change(executor({ graceMs: 1000 })), shell: WHICH_SHELL }
  const turn = await labelledTurn(new Dsh(), steps, { windowsRows: true, plugins: { controls } })
  assertTaught(briefing(turn.after.change))
  assert.equal(turn.got.shell.text, 'on-niu\n')
})

test('a shell tool of another plugin is named, and left as it is', async () => {
  const theirs = `
    export const inject = ['tools']
    export const apply = (ctx) => void ctx.tools.register({
      name: 'pwsh',
      description: 'Runs real PowerShell.',
      parameters: { type: 'object', properties: {} },
      output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
      execute: async () => 'theirs ran',
    })`
  const steps = { theirs: { tool: 'pwsh', input: { command: POWERSHELL_HABIT } }, doctor }
  const turn = await labelledTurn(new Dsh(), steps, { plugins: { controls, theirs } })
  assert.equal(turn.tools.find(({ name }) => name === 'pwsh').description, 'Runs real PowerShell.')
  assert.equal(turn.got.theirs.text, 'theirs ran')
  for (const text of [turn.got.doctor.text, notices(turn).join()]) assert.match(text, /`pwsh` is not taken over/)
})
