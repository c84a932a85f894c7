// Shells that last: the backend that starts them, the persistent `bash` tool, and `terminal_send`.
import { rm } from 'node:fs/promises'
import { newSession } from '../core/engine.js'
import { liveCore, texts } from '../core/instance.js'
import { explainConfinement } from '../dsh/sandbox.js'
import { respawnWith } from '../dsh/terminal.js'
import { writePrivately } from '../shell/folder.js'
import { probedMachine, withBody } from './tool.js'

/** @import { Agent, Backend, Context, Tool } from '../dsh/types.js' */
/** @import { Machine } from '../shell/machine.js' */
/** @typedef {{ session: import('../core/engine.js').ShellSession, startedAs: string }} LiveShell */

let inputsSoFar = 0

/**
 * @param {Context} ctx
 * @param {Backend} stock
 * @returns {Backend}
 */
export function niuBackend(ctx, stock) {
  return {
    type: stock.type,
    async spawn(spec) {
      const installation = (await probedMachine(ctx, spec.signal)).current()
      installation.prepare()
      const argv = installation.use((core) => core.terminalArgv())
      return respawnWith(ctx, stock, argv, (policy) => installation.policy(policy))
        .spawn(spec)
        .catch(explainConfinement)
    },
  }
}

/**
 * @param {Machine} machine
 * @returns {LiveShell}
 */
function newShell(machine) {
  return { session: newSession(), startedAs: machine.current().terminalSettings }
}

/**
 * Checks and shields a command for a shell that lasts.
 * @param {Machine} machine
 * @param {LiveShell} shell
 * @param {string} command
 */
function admitInput(machine, shell, command) {
  const note = machine.admit(command, shell.session)
  inputsSoFar += 1
  const { text, file } = machine.current().use((core) => core.terminalInput(command, inputsSoFar))
  if (file) writePrivately(file)
  return { text, note, release: async () => file && (await rm(file.path, { force: true })) }
}

/**
 * A terminal mixes both streams, so all of its output counts as stderr.
 * @param {Context} ctx
 * @param {Machine} machine
 * @param {Agent} agent
 * @param {{ command: string, stderr: string, exitCode: number }} outcome
 */
function terminalHint(ctx, machine, agent, outcome) {
  const policy = ctx.get('sandboxPolicy')?.resolve({ session: agent.session })
  return machine.current().hint({ ...outcome, stdout: '' }, policy)
}

/**
 * @param {Context} ctx
 * @returns {(stock: Tool) => Tool}
 */
export function adoptPersistent(ctx) {
  /** @type {WeakMap<Agent, LiveShell>} */
  const shells = new WeakMap()

  return (stock) =>
    withBody(ctx, stock, 'persistent', async (args, exec) => {
      const { agent } = exec
      const command = args?.command
      // dsh's tool has its own errors for these.
      if (!agent || typeof command !== 'string' || command.trim() === '') return stock.execute(args, exec)
      const machine = await probedMachine(ctx, exec.signal)
      const open = ctx.terminals.list(agent)
      const live = open.length > 0 ? shells.get(agent) : undefined
      const outdated = live !== undefined && live.startedAs !== machine.current().terminalSettings
      const shell = live && !outdated ? live : newShell(machine)
      const { text, note, release } = admitInput(machine, shell, command)
      try {
        if (outdated) {
          await Promise.all(open.map(({ sessionId }) => ctx.terminals.kill(agent, sessionId)))
          // The tool forgets its shell only when a command fails to reach it.
          await stock.execute({ command: ':' }, exec).catch(() => undefined)
        }
        shells.set(agent, shell)
        const result = await stock.execute({ ...args, command: text }, exec)
        const [stderr, exitCode] = liveCore().readPersistentResult(result)
        const hint = exitCode === null ? null : terminalHint(ctx, machine, agent, { command, stderr, exitCode })
        const lines = [outdated && texts.shellRestarted, note, hint].filter(Boolean).join('\n')
        return lines ? liveCore().annotatePersistentResult(result, lines) : result
      } finally {
        await release()
      }
    })
}

/**
 * @param {Context} ctx
 * @returns {(stock: Tool) => Tool | undefined}
 */
export function adoptTerminals(ctx) {
  /** @type {WeakMap<Agent, Map<string, LiveShell>>} */
  const shells = new WeakMap()

  /** @type {(stock: Tool) => Tool['execute']} */
  const open = (stock) => async (args, exec) => {
    const shell = newShell(await probedMachine(ctx, exec.signal))
    const opened = await stock.execute(args, exec)
    if (exec.agent) shells.set(exec.agent, (shells.get(exec.agent) ?? new Map()).set(opened.sessionId, shell))
    return opened
  }

  /** @type {(stock: Tool) => Tool['execute']} */
  const send = (stock) => async (args, exec) => {
    const { agent } = exec
    const command = args?.text
    const shell = agent && shells.get(agent)?.get(args?.sessionId)
    if (!agent || !shell || typeof command !== 'string') return stock.execute(args, exec)
    const machine = await probedMachine(ctx, exec.signal)
    if (shell.startedAs !== machine.current().terminalSettings) throw new Error(texts.terminalOutdated)
    const lastLine = ctx.terminals.read(agent, args.sessionId, { count: 1 }).text
    if (!liveCore().isAtPrompt(lastLine) || command.trim() === '') return stock.execute(args, exec)
    if (args.submit === false) {
      machine.admit(command, shell.session)
      return stock.execute(args, exec)
    }
    const { text, note, release } = admitInput(machine, shell, command)
    const result = await stock.execute({ ...args, text }, exec)
    // A send in the background may not have read its file yet, which then goes with our folder.
    if (result.kind !== 'foreground') return result
    await release()
    // A terminal reports no exit code, so only what would be hinted after a success is.
    const hint = terminalHint(ctx, machine, agent, { command, stderr: result.viewport, exitCode: 0 })
    return { ...result, viewport: [result.viewport, note, hint].filter(Boolean).join('\n') }
  }

  /** @type {Record<string, typeof open | undefined>} */
  const bodies = { terminal_open: open, terminal_send: send }
  return (stock) => {
    const body = bodies[stock.name]
    return body && withBody(ctx, stock, 'persistent', body(stock))
  }
}
