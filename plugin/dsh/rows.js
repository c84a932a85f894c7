// What we rely on in cordis and its loader: reading dsh's rows, and stepping in as one starts.

/** @import { Row, Swap } from '../generated/core.js' */
/** @import { Context, Entry, Fiber, RowOptions } from './types.js' */

/**
 * @typedef {object} StartingRow
 * @property {string} module
 * @property {Row[]} siblings the list that holds it
 * @property {Context} ctx
 * @property {Entry} entry
 * @property {any} config
 */

/**
 * Another config for the row, or methods that replace those of a service for this row alone.
 * @typedef {object} Adaptation
 * @property {unknown} [config]
 * @property {(tools: Context['tools']) => Partial<Context['tools']>} [tools]
 * @property {(terminals: Context['terminals']) => Partial<Context['terminals']>} [terminals]
 */

const SERVICES = /** @type {const} */ (['tools', 'terminals'])
const ACTIVE = 2

/**
 * @template {object} Service
 * @param {Service} service
 * @param {Partial<Service>} methods
 * @returns {Service}
 */
export function withMethods(service, methods) {
  return new Proxy(service, { get: (_, key) => Reflect.get(Object.hasOwn(methods, key) ? methods : service, key) })
}

/**
 * @param {Entry} entry evaluates `!!js` conditions
 * @param {RowOptions} options
 * @returns {Row}
 */
function readRow(entry, options) {
  let enabled = false
  try {
    enabled = !entry.disabledOf(options)
  } catch {
    // dsh does not start a row whose condition fails.
  }
  return { id: `${options.id}`, name: `${options.name}`, enabled, shellPath: `${options.config?.shellPath ?? ''}` }
}

/**
 * @param {Context} ctx
 * @param {string[]} [modules] leaves out the rows of all others
 */
export function profileRows(ctx, modules) {
  return [...ctx.loader.entries()]
    .filter((entry) => modules?.includes(entry.options.name) ?? true)
    .map((entry) => readRow(entry, entry.options))
}

/**
 * Presets keep their rows out of the loader's tree, but not out of the registry.
 * @param {Context} ctx
 */
function allFibers(ctx) {
  return [...ctx.registry.values()].flatMap((runtime) => [...runtime.fibers])
}

/**
 * @param {Context} ctx
 * @param {string} service
 */
export function rowProviding(ctx, service) {
  const entry = allFibers(ctx).find((fiber) => fiber.store?.[service]?.fiber === fiber)?.entry
  return entry ? readRow(entry, entry.options) : null
}

/**
 * @param {Context} ctx
 * @param {() => unknown} listener called when a volatile setting of this row has changed
 */
export function onSettingsChange(ctx, listener) {
  return ctx.on('loader/volatile-update', () => void listener())
}

/**
 * @param {Context} ctx
 * @param {() => Promise<void>} listener called when dsh has put the profile's rows back as the files have them
 */
export function onProfileReload(ctx, listener) {
  ctx.on('app-boot/config-reload', () => void listener().catch(() => undefined))
}

/**
 * Swaps rows of the running profile. A patch file cannot: it would not know whether the profile had a shell tool.
 * @param {Context} ctx
 * @param {(rows: Row[]) => Swap[]} decide
 */
export async function swapProfileRows(ctx, decide) {
  for (const entries of Map.groupBy(ctx.loader.entries(), (entry) => entry.parent).values()) {
    for (const { off, on } of decide(entries.map((entry) => readRow(entry, entry.options)))) {
      if (on === null) continue
      // A row that is still being imported would start in spite of the change.
      await entries[off]?.refresh()
      await entries[off]?.update({ disabled: true })
      await entries[on]?.update({ disabled: false })
    }
  }
}

/**
 * @param {StartingRow} preset
 * @param {(rows: Row[]) => Swap[]} decide
 * @returns {Adaptation | undefined}
 */
export function swapPresetRows({ entry, config }, decide) {
  let changed = false
  /** @type {(list: RowOptions[]) => RowOptions[]} */
  const swapIn = (list) => {
    const swaps = decide(list.map((options) => readRow(entry, options)))
    changed ||= swaps.length > 0
    return list.map((options, index) => {
      const swap = swaps.find(({ off }) => off === index)
      if (swap?.on === null) {
        const { description: _aboutPowerShell, ...kept } = options.config ?? {}
        return { ...options, name: swap.module, config: kept }
      }
      if (swap || swaps.some(({ on }) => on === index)) return { ...options, disabled: swap !== undefined }
      return options.group && Array.isArray(options.config) ? { ...options, config: swapIn(options.config) } : options
    })
  }
  const plugins = Array.isArray(config?.plugins) ? swapIn(config.plugins) : undefined
  return changed ? { config: { ...config, plugins } } : undefined
}

/**
 * @param {Fiber} fiber
 * @param {Adaptation | undefined} adaptation
 */
function replaceServices({ ctx }, adaptation) {
  for (const name of SERVICES) {
    Reflect.deleteProperty(ctx, name)
    const replace = /** @type {((service: object) => object) | undefined} */ (adaptation?.[name])
    if (!replace) continue
    const get = () => {
      const service = /** @type {object} */ (ctx.get(name))
      return withMethods(service, replace(service))
    }
    Object.defineProperty(ctx, name, { get, configurable: true })
  }
}

/** @param {Fiber} fiber */
async function restart(fiber) {
  // A row that fails to start is reported by dsh.
  if (fiber.uid !== null && fiber.state === ACTIVE) await fiber.restart().catch(() => undefined)
}

/**
 * Adapts each row of the given modules as it starts, for as long as the calling row runs. Rows that started earlier
 * are restarted, and so are the adapted ones at the end.
 * @param {Context} ctx
 * @param {string[]} modules
 * @param {(row: StartingRow) => Adaptation | undefined} adapt
 * @returns {Promise<boolean>} false when this dsh does not allow it
 */
export async function adaptRows(ctx, modules, adapt) {
  /** @type {WeakSet<Fiber>} */
  const adapted = new WeakSet()
  /** @type {(fiber: Fiber, config: unknown) => Adaptation | undefined} */
  const adaptationOf = ({ entry, parent, ctx }, config) => {
    // The plugins that a row starts share its entry.
    if (!entry || parent.fiber.entry === entry || !modules.includes(entry.options.name)) return undefined
    const siblings = entry.parent.data.map((options) => readRow(entry, options))
    return adapt({ module: entry.options.name, siblings, ctx, entry, config })
  }

  let works = false
  const canary = (/** @type {Context} */ started) => {
    works = Object.hasOwn(started, 'tools') && started.fiber.entry?.options.name !== undefined
  }
  /** @type {(this: Fiber, raw: unknown, next: () => unknown) => unknown} */
  function intercept(_raw, next) {
    const config = next()
    /** @type {Adaptation | undefined} */
    const adaptation = this.runtime?.callback === canary ? { tools: () => ({}) } : adaptationOf(this, config)
    if (adaptation || adapted.delete(this)) replaceServices(this, adaptation)
    if (adaptation) adapted.add(this)
    return adaptation?.config ?? config
  }

  ctx.effect(() => {
    const stop = ctx.on('internal/config', intercept, { global: true })
    return async () => {
      stop()
      const fibers = allFibers(ctx).filter((fiber) => adapted.has(fiber))
      for (const fiber of fibers) replaceServices(fiber, undefined)
      await Promise.all(fibers.map(restart))
    }
  })
  await (await ctx.plugin(canary)).dispose()
  if (!works) return false

  const earlier = allFibers(ctx).filter(({ entry }) => entry && modules.includes(entry.options.name))
  await Promise.allSettled(
    earlier.map(async (fiber) => {
      await fiber.await()
      if (!adapted.has(fiber) && adaptationOf(fiber, fiber.config)) await restart(fiber)
    }),
  )
  return true
}
