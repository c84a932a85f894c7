// The `bash` tool that types each command into one lasting shell.
import { liveCore, texts } from '../core/instance.js'
import { LastingShell } from './terminal.js'
import { probedMachine, withBody } from './tool.js'

/** @import { Agent, Context, Tool } from '../dsh/types.js' */

/**
 * @param {Context} ctx
 * @returns {(stock: Tool) => Tool}
 */
export function adoptPersistent(ctx) {
  /** @type {WeakMap<Agent, LastingShell>} */
  const shells = new WeakMap()

  return (stock) =>
    withBody(ctx, stock, 'persistent', async (args, exec) => {
      const { agent, signal } = exec
      const command = args?.command
      // dsh's tool has its own errors for these.
      if (!agent || typeof command !== 'string' || command.trim() === '') return stock.execute(args, exec)
      const terminal = () => ctx.terminals.list(agent)[0]?.sessionId
      const close = async (/** @type {string} */ id) => {
        await ctx.terminals.kill(agent, id)
        // dsh's tool forgets its shell only when a command fails to reach it.
        await stock.execute({ command: ':' }, exec).catch(() => undefined)
      }

      const machine = await probedMachine(ctx, signal)
      const open = terminal()
      const live = open ? shells.get(agent) : undefined
      const outdated = live?.isOutdated(machine)
      const shell = live && !outdated ? live : new LastingShell(machine)
      const note = shell.admit(command)
      const { text, release } = shell.shield(command)
      if (open && outdated) await close(open)
      shells.set(agent, shell)
      /** @type {string} */
      let result = await stock.execute({ ...args, command: text }, exec).finally(release)

      const exiting = liveCore().isAtPrompt(result) && terminal()
      if (exiting) {
        const asked = ctx.terminals.startSend(agent, exiting, { text: texts.askStatus, submit: true, signal })
        result = liveCore().shellExited(result, (await asked.done).viewport)
        await close(exiting)
      }

      const [output, exitCode] = liveCore().readPersistentResult(result)
      const hint = exitCode === null ? null : shell.hint(ctx, agent, { command, output, exitCode })
      const lines = [outdated && texts.shellRestarted, note, hint].filter(Boolean).join('\n')
      return lines ? liveCore().annotatePersistentResult(result, lines) : result
    })
}
