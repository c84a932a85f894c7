// `dsh-niubash-only/checker`: the checks and hints on their own, without dsh or Niubash.
import { inspect } from 'node:util'
import { Engine } from './core/engine.js'
import { liveCore } from './core/instance.js'

/**
 * @typedef {object} Refusal
 * @property {import('./core/report.js').Finding[]} findings each fault; `command.slice(start, end)` is its fragment
 * @property {string | null} rewrite the whole command in Bash, where that is certain
 * @property {string} message what the model is told
 */

/**
 * @param {string} name
 * @param {string} allowed
 * @param {unknown} value
 */
function badArgument(name, allowed, value) {
  return new TypeError(`${name} must be ${allowed}, not ${inspect(value, { depth: 0, maxStringLength: 40 })}`)
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function requireString(name, value) {
  if (typeof value !== 'string') throw badArgument(name, 'a string', value)
}

/** Assumes a sound Niubash whose `bash` and `sh` are its own. */
export class Checker {
  #engine

  /** @param {{ platform?: 'windows' | 'linux' }} [options] the platform defaults to this machine's */
  constructor(options = {}) {
    if (typeof options !== 'object' || options === null) throw badArgument('options', 'an object', options)
    const { platform = process.platform === 'win32' ? 'windows' : 'linux' } = options
    if (platform !== 'windows' && platform !== 'linux') throw badArgument('platform', "'windows' or 'linux'", platform)
    this.#engine = new Engine(liveCore().assumedProfile(platform), null)
  }

  /**
   * @param {string} command
   * @returns {Refusal | null} null when the command may run
   */
  check(command) {
    requireString('command', command)
    const report = this.#engine.check(command)
    return report?.refused ? { findings: report.findings, rewrite: report.rewrite, message: report.message } : null
  }

  /**
   * @param {{ command?: string, stdout?: string, stderr?: string, exitCode?: number | null }} outcome
   *   `exitCode` is null when a signal ended the command
   * @returns {string | null} one line that explains the failure, or null when unsure
   */
  hint(outcome) {
    if (typeof outcome !== 'object' || outcome === null) throw badArgument('outcome', 'an object', outcome)
    const { command = '', stdout = '', stderr = '', exitCode = null } = outcome
    requireString('command', command)
    requireString('stdout', stdout)
    requireString('stderr', stderr)
    if (exitCode !== null && !Number.isInteger(exitCode)) throw badArgument('exitCode', 'an integer or null', exitCode)
    return this.#engine.hint({ command, stdout, stderr, exitCode, confined: false })
  }
}
