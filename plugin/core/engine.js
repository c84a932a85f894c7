// Checks and hints that outlive a fault inside the core.
import { currentGeneration, discardInstance, liveCore, writeInput } from './instance.js'

/** @import { Checker, Profile, Report, Session, Switches } from '../generated/core.js' */
/** @typedef {{ command: string, stdout: string, stderr: string, exitCode: number | null, confined: boolean }} Outcome */

const FAULT = liveCore().internalFault()

/**
 * An object of the core, made again when the instance that held it has been replaced.
 * @template T
 */
class Renewed {
  #make
  #generation
  #value

  /** @param {() => T} make */
  constructor(make) {
    this.#make = make
    this.#generation = currentGeneration()
    this.#value = make()
  }

  get() {
    const generation = currentGeneration()
    if (generation !== this.#generation) {
      this.#value = this.#make()
      this.#generation = generation
    }
    return this.#value
  }
}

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
   * @param {Switches | null} switches null for the defaults
   */
  constructor(profile, switches) {
    this.#checker = new Renewed(() => new (liveCore().Checker)(profile, switches))
  }

  /**
   * @param {string} command
   * @param {ShellSession} [session]
   * @returns {Report | null}
   */
  check(command, session) {
    try {
      const checker = this.#checker.get()
      return session ? checker.checkIn(writeInput(command), session.get()) : checker.check(writeInput(command))
    } catch {
      discardInstance()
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
      discardInstance()
      return null
    }
  }
}
