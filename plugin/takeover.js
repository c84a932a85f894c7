// Row niubash-takeover: turns every shell tool of dsh's, in the profile and in each preset, into a checked `bash`.
import { liveCore, texts } from './core/instance.js'
import { adaptRows, onProfileReload, profileRows, swapPresetRows, swapProfileRows } from './dsh/rows.js'
import { tellUser } from './dsh/stderr.js'
import { adoptOneShot } from './takeover/one-shot.js'
import { adoptPersistent } from './takeover/persistent.js'
import { adoptTerminals } from './takeover/terminal-tools.js'
import { niuBackend } from './takeover/terminal.js'

/** @import { Agent, Context, Tool } from './dsh/types.js' */
/** @typedef {{ shellTools(agent?: Agent): { ours: string[], foreign: string[] } }} Takeover */

/** For each role of a tool row, what makes the function that takes over its tools. */
const ADOPTERS = { oneShot: adoptOneShot, persistent: adoptPersistent, terminals: adoptTerminals }

export const name = 'niubash-takeover'
export const inject = ['loader']

/** @param {Context} ctx */
export async function apply(ctx) {
  /** @type {WeakSet<Tool>} */
  const adopted = new WeakSet()
  const executors = liveCore().executorModules()
  const applies = () => liveCore().takeoverApplies(profileRows(ctx, executors))

  const works = await adaptRows(ctx, liveCore().modulesWithRoles(), (row) => {
    const role = applies() ? liveCore().role(row.module, row.siblings) : null
    if (role === null) return undefined
    if (role === 'preset') return swapPresetRows(row, (rows) => liveCore().swaps(rows))
    if (role === 'backend') {
      return {
        terminals: (terminals) => ({
          registerBackend: (stock) => terminals.registerBackend(niuBackend(row.ctx, stock)),
        }),
      }
    }
    const adopt = ADOPTERS[role](row.ctx)
    return {
      tools: (tools) => ({
        register(stock) {
          const tool = adopt(stock)
          if (tool) adopted.add(tool)
          return tools.register(tool ?? stock)
        },
      }),
    }
  })

  if (works) {
    const swap = () => swapProfileRows(ctx, (rows) => (applies() ? liveCore().swaps(rows) : []))
    await swap()
    onProfileReload(ctx, swap)
  } else {
    refuseTerminals(ctx)
  }

  ctx.provide('niubashTakeover', {
    shellTools(agent) {
      const tools = ctx.get('tools')
      const names = (tools?.schemas(agent) ?? []).map(({ name }) => name).filter((name) => liveCore().isShellTool(name))
      const ours = names.filter((name) => adopted.has(/** @type {Tool} */ (tools?.get(name, agent))))
      return { ours, foreign: names.filter((name) => !ours.includes(name)) }
    },
  })
}

/**
 * Without the takeover, only what passes through `ctx.shell` is still checked. Those tools take a `workdir`.
 * @param {Context} ctx
 */
function refuseTerminals(ctx) {
  tellUser(texts.takeoverFailed)
  ctx.inject(['tools'], ({ tools }) => {
    tools.guard(({ name, agent }) =>
      liveCore().isShellTool(name) && !tools.get(name, agent)?.parameters.properties?.workdir
        ? texts.unfamiliarDsh
        : undefined,
    )
  })
}
