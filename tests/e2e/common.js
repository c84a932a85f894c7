// What the end-to-end tests share.
import assert from 'node:assert/strict'
import { chmodSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { lastJobId, needs, scratchFolder, tool, writeFiles } from '../support/index.js'

export const FULL_ACCESS = 'danger-full-access'
export const needsSandbox = needs('bwrap', 'bubblewrap')

/** Prints `on-niu` only in Niubash itself: a GNU Bash started by niu inherits NIU_SHELL. */
export const WHICH_SHELL = '[ "$BASH" = "$NIU_SHELL" ] && echo on-niu'
export const POWERSHELL_HABIT = 'echo $env:HOME'
export const HAND_OFF = 'zsh -c "echo handed-off"'
export const HINT = /^Niubash hint \(/m

export const executor = (config) => ({ id: 'niubash-executor', config })
export const teaching = (config) => ({ id: 'niubash-teaching', config })
export const shellTool = ({ tools }) => tools.find(({ name }) => name === 'bash')
export const jobOutput = (results) => ({ tool: 'job_output', input: { job_id: lastJobId(results), wait: true } })
export const notices = ({ stderr }) => stderr.match(/^dsh-niubash-only: .*(\n +.*)*/gm) ?? []

export function assertRefused({ text, isError }) {
  assert.ok(isError && /nothing ran/i.test(text), `not refused: ${text}`)
}

/** Runs `{ label: step }` as one turn, and adds `got`: each result by its label. */
export async function labelledTurn(dsh, steps, options = {}) {
  const turn = await dsh.turn({ mode: FULL_ACCESS, ...options, steps: Object.values(steps) })
  const labels = Object.keys(steps)
  const byLabel = (list) => Object.fromEntries(labels.map((label, index) => [label, list[index]]))
  return { ...turn, got: byLabel(turn.results), after: byLabel(turn.requests.slice(1)) }
}

/** A row with a tool through which the scripted model runs a function, as source text, inside dsh. */
export const controls = `
  export const inject = ['tools']
  export function apply(ctx) {
    ctx.tools.register({
      name: 'control',
      description: 'For tests',
      parameters: { type: 'object', properties: {} },
      output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
      execute: async ({ source, data }, exec) => JSON.stringify((await eval(source)(ctx, data, exec.agent)) ?? null),
    })
  }`

export const inDsh = (action, data = null) => ({ tool: 'control', input: { source: `(${action})`, data } })

/** A step that changes settings as the settings page does. */
export const change = ({ id, config }) =>
  inDsh((ctx, row) => ctx.get('settings').update(row.id, row.config), { id, config })

export const doctor = inDsh(async (ctx, _, agent) => (await ctx.get('niubash').doctor(agent)).text)

/** A subagent runs beside its parent, and both take their steps from the one script. */
export const delegate = { tool: 'subagent', input: { description: 'A test', prompt: 'You are the subagent.' } }
export const isFromSubagent = ({ messages }) => JSON.stringify(messages[0]).includes(delegate.input.prompt)

/** A stand-in for niu that runs `script` first. */
export function wrappedNiu(script, folder = scratchFolder()) {
  writeFiles(folder, { niu: `#!/bin/sh\n${script}\nexec '${tool('niu')}' "$@"\n` })
  chmodSync(join(folder, 'niu'), 0o755)
  return join(folder, 'niu')
}

/** What the plugin keeps on disk for a dsh. */
export function pluginFiles(dsh) {
  return readdirSync(join(dsh.userHome, '.cache', 'dsh-niubash-only'), { recursive: true })
}

/** The command lines of the live processes that have `text` in their environment. */
export function processesWith(text) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, 'utf8').includes(text)
        ? readFileSync(`/proc/${pid}/cmdline`, 'utf8')
        : []
    } catch {
      return []
    }
  })
}
