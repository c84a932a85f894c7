// The tool that runs each command through `ctx.shell`.
import { probedMachine, withBody } from './tool.js'

/** @import { Context, Tool } from '../dsh/types.js' */

/**
 * The executor checks too, but only after dsh has asked the user to approve a command that will be refused.
 * @param {Context} ctx
 * @returns {(stock: Tool) => Tool | undefined}
 */
export function adoptOneShot(ctx) {
  return (stock) => {
    if (!ctx.get('niubash')?.ownsShell) return undefined
    return withBody(ctx, stock, 'oneShot', async (args, exec) => {
      const machine = await probedMachine(ctx, exec.signal)
      if (typeof args?.command === 'string') machine.admit(args.command)
      return stock.execute(args, exec)
    })
  }
}
