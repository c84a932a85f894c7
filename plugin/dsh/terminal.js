// What we rely on in dsh's terminal backend: its constructor, and the `config` that it keeps.
import { texts } from '../core/instance.js'
import { withMethods } from './rows.js'

/** @import { Backend, Context, Policy } from './types.js' */

/**
 * A backend like the stock one, which starts `argv` instead.
 * @param {Context} ctx
 * @param {Backend} stock
 * @param {string[]} argv
 * @param {(policy: Policy) => Policy} adjustPolicy
 * @returns {Backend}
 */
export function respawnWith(ctx, stock, [shellPath, ...shellArgs], adjustPolicy) {
  if (!stock.config) throw new Error(texts.unfamiliarDsh)
  const StockBackend = /** @type {new (...parts: unknown[]) => Backend} */ (stock.constructor)
  const sandboxPolicy = withMethods(ctx.sandboxPolicy, {
    resolve: (request) => adjustPolicy(ctx.sandboxPolicy.resolve(request)),
  })
  const subprocess = withMethods(ctx.subprocess, {
    spawnTerminal(spec) {
      if (spec.argv.at(-1 - shellArgs.length) !== shellPath) throw new Error(texts.unfamiliarDsh)
      return ctx.subprocess.spawnTerminal(spec)
    },
  })
  const config = { ...stock.config, shellDialect: 'bash', shellPath, shellArgs }
  return new StockBackend(ctx.extend({ sandboxPolicy, subprocess }), config)
}
