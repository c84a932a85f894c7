// The tools that open terminals and send them text.
import { liveCore, texts } from '../core/instance.js'
import { LastingShell } from './terminal.js'
import { probedMachine, withBody } from './tool.js'

/** @import { Agent, Context, Tool } from '../dsh/types.js' */

/**
 * @param {Context} ctx
 * @returns {(stock: Tool) => Tool | undefined}
 */
export function adoptTerminals(ctx) {
  /** @type {WeakMap<Agent, Map<string, LastingShell>>} */
  const shells = new WeakMap()

  /** @type {(stock: Tool) => Tool['execute']} */
  const open = (stock) => async (args, exec) => {
    const shell = new LastingShell(await probedMachine(ctx, exec.signal))
    const opened = await stock.execute(args, exec)
    if (exec.agent) shells.set(exec.agent, (shells.get(exec.agent) ?? new Map()).set(opened.sessionId, shell))
    return opened
  }

  /** @type {(stock: Tool) => Tool['execute']} */
  const send = (stock) => async (args, exec) => {
    const { agent } = exec
    const command = args?.text
    if (!agent || typeof command !== 'string') return stock.execute(args, exec)
    // This throws dsh's error for a terminal that does not exist.
    const lastLine = ctx.terminals.read(agent, args.sessionId, { count: 1 }).text
    const shell = shells.get(agent)?.get(args.sessionId)
    if (!shell || shell.isOutdated(await probedMachine(ctx, exec.signal))) throw new Error(texts.terminalOutdated)
    if (!liveCore().isAtPrompt(lastLine) || command.trim() === '') return stock.execute(args, exec)
    const note = shell.admit(command)
    if (args.submit === false) return stock.execute(args, exec)

    const { text, release } = shell.shield(command)
    const result = await stock.execute({ ...args, text }, exec)
    // A send in the background may not have read its file yet, which then goes with our folder.
    if (result.kind !== 'foreground') return result
    await release()
    // A terminal reports no exit code, so only what would be hinted after a success is.
    const hint = shell.hint(ctx, agent, { command, output: result.viewport, exitCode: 0 })
    return { ...result, viewport: [result.viewport, note, hint].filter(Boolean).join('\n') }
  }

  /** @type {Record<string, typeof open | undefined>} */
  const bodies = { terminal_open: open, terminal_send: send }
  return (stock) => {
    const body = bodies[stock.name]
    return body && withBody(ctx, stock, 'persistent', body(stock))
  }
}
