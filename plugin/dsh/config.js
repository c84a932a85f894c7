// The core's table of settings as a dsh schema. Every setting is volatile, so a change applies to the next call.
import z from '@deepseek-ai/schemastery'
import { liveCore } from '../core/instance.js'
import { tellUser } from './stderr.js'

/** @import { Kind, Part } from '../generated/core.js' */
/** @import { LiveConfig, Schema } from './types.js' */

const strings = () => z.array(z.string())

/**
 * The shapes that dsh's settings service shows and stores. The core decides what is allowed.
 * @type {Record<Kind, () => Schema>}
 */
const SHAPES = {
  switch: () => z.boolean(),
  milliseconds: () => z.number(),
  bytes: () => z.number(),
  path: () => z.string(),
  arguments: strings,
  names: strings,
  patterns: strings,
  guide: () => z.string(),
  ruleLevels: () => z.dict(z.string()),
}

/**
 * @param {Part} part
 * @param {Record<string, Schema>} [inherited] the settings of the class that the row extends
 */
export function configSchema(part, inherited = {}) {
  const fields = liveCore()
    .configKeys(part)
    .map((key) => [
      key.name,
      SHAPES[key.kind]()
        .default(JSON.parse(key.default) ?? undefined)
        .volatile(),
    ])
  const schema = z.object({ ...inherited, ...Object.fromEntries(fields) })
  const standard = schema['~standard']
  /** @type {typeof standard.validate} */
  const validate = (config) => {
    const faults = liveCore().configFaults(part, config)
    if (faults.length > 0) return { issues: faults.map((message) => ({ message })) }
    return standard.validate(config)
  }
  return Object.defineProperty(schema, '~standard', { value: { ...standard, validate } })
}

/**
 * Warns of keys that mean nothing, and gives a function that reads the row's settings as they are now. It returns the
 * same object until one of them changes.
 * @template Settings
 * @param {Part} part
 * @param {LiveConfig} config
 * @returns {() => Settings}
 */
export function configReader(part, config) {
  const names = Object.keys(config).filter((name) => typeof config[name]?.get === 'function')
  for (const name of Object.keys(config)) if (!names.includes(name)) tellUser(liveCore().unknownKey(part, name))
  /** @type {Record<string, unknown>} */
  let settings = {}
  return () => {
    const now = (/** @type {string} */ name) => config[name]?.get() ?? undefined
    if (names.some((name) => now(name) !== settings[name])) {
      settings = Object.fromEntries(names.map((name) => [name, now(name)]))
    }
    return /** @type {Settings} */ (settings)
  }
}
