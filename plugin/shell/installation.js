// One niu under one set of settings, as far as it is known. Any change makes a new one.
import { existsSync, readFileSync } from 'node:fs'
import { Engine } from '../core/engine.js'
import { liveCore } from '../core/instance.js'
import { Renewed } from '../core/renewed.js'
import { writePrivately } from './folder.js'

/** @import { Policy } from '../dsh/types.js' */
/** @import { Facts, File, Installation as CoreInstallation } from '../generated/core.js' */

export class Installation {
  #core
  #allowlist
  /** @type {File[] | undefined} */
  #startupFiles

  /** @param {Facts} facts */
  constructor(facts) {
    this.facts = facts
    this.engine = new Engine(facts.profile, facts.config)
    /** The settings that a lasting shell takes at its start and cannot change. */
    this.terminalSettings = JSON.stringify([facts.found?.path, facts.config.sandbox])
    this.#core = new Renewed(() => new (liveCore().Installation)(facts))
    this.#allowlist = facts.config.foreignShellAllowlist.map((source) => new RegExp(source))
  }

  /**
   * @template R
   * @param {(core: CoreInstallation) => R} call
   */
  use(call) {
    return this.#core.use(call)
  }

  /** Puts the shields' files in place. Without a niu, throws where we looked and how to install it. */
  prepare() {
    if (this.#startupFiles?.every((file) => existsSync(file.path))) return
    const files = this.use((core) => core.startupFiles())
    for (const file of files) {
      // Windows will not replace a file that a starting command has open.
      if (!existsSync(file.path) || readFileSync(file.path, 'utf8') !== file.text) writePrivately(file)
    }
    this.#startupFiles = files
  }

  /** @param {string} command */
  isAllowlisted(command) {
    return this.#allowlist.some((pattern) => pattern.test(command))
  }

  /**
   * dsh's policy, whole, unless the user has turned the sandbox off.
   * @param {Policy} policy
   * @returns {Policy}
   */
  policy(policy) {
    return this.facts.config.sandbox ? policy : { ...policy, mode: 'danger-full-access' }
  }

  /** @param {Policy | undefined} policy */
  confines(policy) {
    return policy !== undefined && this.use((core) => core.confines(policy.mode))
  }

  /**
   * @param {Omit<import('../core/engine.js').Outcome, 'confined'>} outcome
   * @param {Policy | undefined} policy
   */
  hint(outcome, policy) {
    const confined = this.confines(policy)
    const failedTrial = confined ? this.use((core) => core.failedTrial(outcome.exitCode, outcome.stdout !== '')) : null
    return failedTrial ?? (this.facts.config.dialectHints ? this.engine.hint({ ...outcome, confined }) : null)
  }
}
