// Checks and hints that outlive a fault inside the core.
import { instance, liveCore, writeInput } from './instance.js'
import { FAULT, Renewed } from './renewed.js'
import { readReport } from './report.js'

/** @import { Checker, Config, Profile, Session } from '../generated/core.js' */
/** @import { Report } from './report.js' */
/** @typedef {{ command: string, stdout: string, stderr: string, exitCode: number | null, confined: boolean }} Outcome */
/** @typedef {Renewed<Session>} ShellSession */

/** What earlier commands defined in one persistent shell. */
export function newSession() {
  return new Renewed(() => new (liveCore().Session)())
}

export class Engine {
  /** @type {Renewed<Checker>} */
  #checker

  /**
   * @param {Profile} profile
   * @param {Config | null} config null for the defaults
   */
  constructor(profile, config) {
    this.#checker = new Renewed(() => new (liveCore().Checker)(profile, config))
  }

  /**
   * @param {string} command
   * @param {ShellSession} [session]
   * @returns {Report | null}
   */
  check(command, session) {
    try {
      const checker = this.#checker.get()
      const report = session ? checker.checkIn(writeInput(command), session.get()) : checker.check(writeInput(command))
      return report === 0 ? null : readReport(report)
    } catch {
      instance.faulted = true
      return { ...FAULT, findings: FAULT.findings.map((finding) => ({ ...finding })) }
    }
  }

  /**
   * @param {Outcome} outcome
   * @returns {string | null}
   */
  hint({ command, stdout, stderr, exitCode, confined }) {
    try {
      return this.#checker.get().hint(command, stdout, stderr, exitCode, confined) ?? null
    } catch {
      instance.faulted = true
      return null
    }
  }
}
