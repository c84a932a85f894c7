// Row niubash-executor: the `niubash` service, dsh's shell, and `/niubash doctor`.
import { texts } from './core/instance.js'
import { configReader, configSchema } from './dsh/config.js'
import { onSettingsChange } from './dsh/rows.js'
import { Doctor } from './shell/doctor.js'
import { Machine } from './shell/machine.js'
import { NiubashExecutor } from './shell/provider.js'

/** @import { Agent, Context, LiveConfig } from './dsh/types.js' */

/**
 * What the other rows use. It is there even when another plugin owns `ctx.shell`.
 * @typedef {object} Niubash
 * @property {Machine} machine
 * @property {boolean} ownsShell
 * @property {(agent?: Agent) => Promise<import('./generated/core.js').Diagnosis>} doctor
 */

export const name = 'niubash-executor'
// With the takeover in place first, no tool that waits for the shell can start before it.
export const inject = ['niubashTakeover', 'subprocess', 'sandbox', 'sandboxPolicy', 'loader']
export const Config = configSchema('executor', NiubashExecutor.Config.dict)

/**
 * @param {Context} ctx
 * @param {LiveConfig} config
 */
export function apply(ctx, config) {
  const machine = new Machine(ctx, configReader('executor', config))
  const ownsShell = ctx.get('shell', false) === undefined
  if (ownsShell) new NiubashExecutor(ctx, config, machine)
  const doctor = new Doctor(ctx, machine, ownsShell)
  ctx.provide('niubash', { machine, ownsShell, doctor: (agent) => doctor.examine(agent) })

  ctx.on('niubash/changed', () => doctor.announce())
  ctx.on('agent/created', async ({ signal }) => {
    machine.retryIfTimedOut()
    // The first request must be taught the same as the rest, or dsh sends the whole prompt again.
    await machine.ready(signal)
    doctor.announce()
  })
  onSettingsChange(ctx, () => machine.current())
  // The doctor asks for the probe once dsh has started, which keeps its processes out of the start-up time.
  machine.current()

  ctx.inject(['commands'], ({ commands }) => {
    commands.register({
      name: 'niubash',
      description: texts.commandDescription,
      input: { hint: 'doctor' },
      handler: async ({ agent, rawInput }) =>
        ['', 'doctor'].includes(rawInput.trim().toLowerCase())
          ? { kind: 'success', text: (await doctor.examine(agent)).text }
          : { kind: 'error', text: texts.commandUsage },
    })
  })
}
