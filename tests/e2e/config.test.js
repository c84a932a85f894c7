// Each setting, most of them changed between calls through dsh's settings service.
import assert from 'node:assert/strict'
import { readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { before, describe, test } from 'node:test'
import { Checker } from 'dsh-niubash-only/checker'
import { liveCore } from '../../plugin/core/instance.js'
import { Dsh, root, runTurn, scratchFolder, tool } from '../support/index.js'
import {
  assertRefused,
  change,
  controls,
  doctor,
  executor,
  FULL_ACCESS,
  HAND_OFF,
  HINT,
  inDsh,
  labelledTurn,
  notices,
  POWERSHELL_HABIT,
  shellTool,
  teaching,
  WHICH_SHELL,
  wrappedNiu,
} from './common.js'

const habitRule = new Checker({ platform: 'linux' }).check(POWERSHELL_HABIT).findings[0].rule

describe('executor settings apply to the next call', () => {
  let got

  before(async () => {
    const steps = {
      noGuard: change(executor({ enforceNiubashOnly: false })),
      handOffAllowed: 'bash -c "echo handed-off"',
      habitStillRefused: POWERSHELL_HABIT,
      noLint: change(executor({ enforceNiubashOnly: true, dialectLint: false })),
      habitAllowed: POWERSHELL_HABIT,
      handOffStillRefused: HAND_OFF,
      allowlist: change(executor({ dialectLint: true, foreignShellAllowlist: ['^bash -c', '(?<=# )trusted$'] })),
      listedHandOff: 'bash -c "echo handed-off"',
      listedHabit: `${POWERSHELL_HABIT} # trusted`,
      unlisted: HAND_OFF,
      warn: change(executor({ ruleLevels: { [habitRule]: 'warn' } })),
      warned: `${POWERSHELL_HABIT}; exit 4`,
      off: change(executor({ ruleLevels: { [habitRule]: 'off' }, dialectHints: false })),
      silent: POWERSHELL_HABIT,
      unhinted: 'frobnicate',
      arguments: change(executor({ niuArgs: ['-o', 'pipefail', '-c'] })),
      pipefail: 'false | true',
      otherNiu: change(executor({ niuPath: wrappedNiu('export WRAPPED=yes') })),
      wrapped: 'echo $WRAPPED',
      smallOutput: change(executor({ maxOutputBytes: 20 })),
      truncated: 'seq 100',
      invalid: change(executor({ foreignShellAllowlist: ['('] })),
      afterInvalid: 'echo $WRAPPED',
    }
    ;({ got } = await labelledTurn(new Dsh(), steps, { plugins: { controls } }))
  })

  test('enforceNiubashOnly and dialectLint are separate switches', () => {
    assert.equal(got.handOffAllowed.text, 'handed-off\n')
    assertRefused(got.habitStillRefused)
    assert.equal(got.habitAllowed.text, ':HOME\n')
    assertRefused(got.handOffStillRefused)
  })

  test('foreignShellAllowlist skips both refusals', () => {
    assert.deepEqual([got.listedHandOff.text, got.listedHabit.text], ['handed-off\n', ':HOME\n'])
    assertRefused(got.unlisted)
  })

  test('ruleLevels: a warning runs with its note, and off runs without', () => {
    assert.match(got.warned.text, /^:HOME\n\[stderr\]\n[^]*\$HOME[^]*\n\[exit code: 4\]$/)
    assert.doesNotMatch(got.warned.text, /nothing ran/i)
    assert.equal(got.silent.text, ':HOME\n')
  })

  test('dialectHints, niuArgs, niuPath and a budget', () => {
    assert.match(got.unhinted.text, /command not found/)
    assert.doesNotMatch(got.unhinted.text, HINT)
    assert.match(got.pipefail.text, /\[exit code: 1\]$/)
    assert.equal(got.wrapped.text, 'yes\n')
    assert.match(got.truncated.text, /output truncated/)
  })

  test('a bad value is rejected and changes nothing', () => {
    assert.match(got.invalid.text, /`foreignShellAllowlist` must be a list of JavaScript regular expressions: .*\/\(\//)
    assert.equal(got.afterInvalid.text, 'yes\n')
  })
})

test('teaching settings apply to the next request', async () => {
  const sections = inDsh(async (ctx, _, agent) => {
    const assembly = await ctx.get('systemPrompt').assemble({ agent, scope: agent })
    return assembly.sections.filter(({ name, text }) => name.includes('niubash') && text).map(({ name }) => name)
  })
  const manual = { tool: 'skill', input: { name: 'niubash-manual' } }
  const steps = {
    full: sections,
    toCompact: change(teaching({ guide: 'compact', toolNames: ['pwsh'] })),
    compact: sections,
    compactManual: manual,
    toOff: change(teaching({ guide: 'off', toolNames: ['bash'] })),
    off: sections,
    toNothing: change(teaching({ rules: false, rewriteToolDescriptions: false })),
    nothing: sections,
    toFull: change(teaching({ guide: 'full' })),
    fullManual: manual,
  }
  const { got, after } = await labelledTurn(new Dsh(), steps, { plugins: { controls } })

  const both = ['shell:niubash-rules', 'shell:niubash-guide']
  const shown = ['full', 'compact', 'off', 'nothing'].map((label) => JSON.parse(got[label].text))
  assert.deepEqual(shown, [both, both, ['shell:niubash-rules'], []])
  assert.deepEqual([got.compactManual.isError, got.fullManual.isError], [true, false])
  const described = ['toCompact', 'toOff', 'toNothing'].map((label) =>
    /Niubash/.test(shellTool(after[label]).description),
  )
  assert.deepEqual(described, [false, true, false])
})

test('without a skill tool, the full guide puts the manual in the prompt', async () => {
  const { system } = await runTurn({ patch: [{ id: 'tool-skill', disabled: true }] })
  assert.match(system, /# Manual of Niubash/)
})

test('a file written for the original plugin, with all of its keys, still means the same', async () => {
  const folder = scratchFolder()
  const log = join(folder, 'log')
  const niuPath = wrappedNiu(`echo "$1" >> '${log}'`, folder)
  const patch = `
- id: niubash-executor
  config: { cwd: null, timeoutMs: 120000, maxTimeoutMs: 600000, maxOutputBytes: 64000, maxSpillBytes: 67108864,
    graceMs: 3000, niuPath: '${niuPath}', niuArgs: ['-c'], enforceNiubashOnly: true, dialectLint: true,
    dialectHints: true, foreignShellAllowlist: [], sandbox: false, requireNiubash: true, verifyNiubash: false,
    verifyTimeoutMs: 10000, smokeTest: false, probeNativeShells: false }
- id: niubash-teaching
  config: { guide: off, rules: true, rewriteToolDescriptions: true, toolNames: [bash, pwsh] }
`
  const turn = await labelledTurn(new Dsh(), { shell: WHICH_SHELL, habit: POWERSHELL_HABIT }, { patch })

  assert.equal(turn.got.shell.text, 'on-niu\n')
  assertRefused(turn.got.habit)
  assert.doesNotMatch(readFileSync(log, 'utf8'), /--version/, 'verifyNiubash: false')
  assert.deepEqual(
    notices(turn).map((notice) => /`sandbox: false` is set/.test(notice)),
    [true],
  )
})

test("probeNativeShells finds out that `bash` is Niubash's, and verifyNiubash its version", async () => {
  const links = scratchFolder()
  symlinkSync(tool('niu'), join(links, 'bash'))
  const steps = {
    own: 'bash -c "echo nested"',
    verified: doctor,
    off: change(executor({ probeNativeShells: false, verifyNiubash: false })),
    unknown: 'bash -c "echo nested"',
    unverified: doctor,
  }
  const env = { PATH: `${links}:${dirname(tool('niu'))}:${process.env.PATH}` }
  const { got } = await labelledTurn(new Dsh(), steps, { env, plugins: { controls } })

  assert.equal(got.own.text, 'nested\n')
  assertRefused(got.unknown)
  assert.match(got.verified.text, /1\.4\.4/)
  assert.doesNotMatch(got.unverified.text, /\b1\.4\.4\b(?![/-])/)
})

test('bad values are named at start-up, and then no shell is offered', async () => {
  const turn = await runTurn({
    mode: FULL_ACCESS,
    patch: [
      executor({ sandbox: 'no', timeoutMs: -1, ruleLevels: { 'no-such-rule': 'off' } }),
      teaching({ guide: 'short' }),
    ],
  })
  assert.match(turn.stderr, /`sandbox` must be true or false, not the text "no"/)
  assert.match(turn.stderr, /`timeoutMs` must be a number of milliseconds from 1 to/)
  assert.match(turn.stderr, new RegExp(`\`ruleLevels\`: .*no-such-rule.*${habitRule}`))
  assert.equal(shellTool(turn), undefined)
})

test('a bad teaching value and a misspelt key are named, and the shell still works', async () => {
  const patch = [executor({ sandBox: false }), teaching({ guide: 'short' })]
  const turn = await labelledTurn(new Dsh(), { habit: POWERSHELL_HABIT }, { patch })
  assert.match(turn.stderr, /`guide` must be full, compact or off, not the text "short"/)
  assert.match(notices(turn).join(), /`sandBox` is ignored.*sandbox/)
  assertRefused(turn.got.habit)
})

test('the manual lists every setting', () => {
  const page = readFileSync(join(root, 'docs', 'configuration.md'), 'utf8')
  for (const { name } of [...liveCore().configKeys('executor'), ...liveCore().configKeys('teaching')]) {
    assert.ok(page.includes(`| \`${name}\` |`), name)
  }
})
