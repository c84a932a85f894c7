// What all the tools that we take over have in common.
import { texts } from '../core/instance.js'

/** @import { Context, Tool } from '../dsh/types.js' */

/**
 * The stock tool with another body, described by the teaching row each time that dsh asks.
 * @param {Context} ctx
 * @param {Tool} stock
 * @param {import('../generated/core.js').ToolKind} kind
 * @param {Tool['execute']} execute
 * @returns {Tool}
 */
export function withBody(ctx, stock, kind, execute) {
  return {
    ...stock,
    execute,
    get description() {
      return ctx.bail('niubash/describe-tool', stock, kind) ?? stock.description
    },
  }
}

/**
 * The machine, once the probe has answered: a check made earlier would not know its programs.
 * @param {Context} ctx
 * @param {AbortSignal | undefined} signal
 */
export async function probedMachine(ctx, signal) {
  const machine = ctx.get('niubash')?.machine
  if (!machine) throw new Error(texts.executorDown)
  await machine.ready(signal)
  signal?.throwIfAborted()
  return machine
}
