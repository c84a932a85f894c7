// Keeps the installation up to date with the settings, the niu on disk and the probe's answer.
import { existsSync } from 'node:fs'
import { liveCore } from '../core/instance.js'
import { makeFolder, removeFolder } from './folder.js'
import { Installation } from './installation.js'
import { locate } from './locate.js'
import { probe } from './probe.js'

/** @import { ShellSession } from '../core/engine.js' */
/** @import { Context } from '../dsh/types.js' */
/** @import { Candidate, Config, Facts, Host } from '../generated/core.js' */

export class Machine {
  #ctx
  #readConfig
  /** @type {Host} */
  #host = { platform: process.platform === 'win32' ? 'windows' : 'linux', env: { ...process.env } }
  #folder = makeFolder(liveCore().storageFolders(this.#host))
  #disposed = new AbortController()
  /** @type {Candidate[]} */
  #candidates = []
  /** @type {Installation | undefined} */
  #installation
  /** What the latest probe was asked. Its answer holds until that changes. */
  #question = ''
  #timedOut = false
  /** No probe starts until somebody first waits for one. */
  #wanted = Promise.withResolvers()
  /**
   * The probe that calls wait for.
   * @type {Promise<unknown> | undefined}
   */
  #probing
  /** @type {Promise<unknown> | undefined} */
  #everyProbe

  /**
   * @param {Context} ctx
   * @param {() => Config} readConfig gives the same object until a setting changes
   */
  constructor(ctx, readConfig) {
    this.#ctx = ctx
    this.#readConfig = readConfig
    ctx.effect(() => async () => {
      this.#disposed.abort()
      this.#wanted.resolve(null)
      await this.#everyProbe
      await removeFolder(this.#folder)
    })
  }

  /** What is known now. It never waits: a probe that is needed runs in the background. */
  current() {
    const config = this.#readConfig()
    const known = this.#installation
    if (config !== known?.facts.config) this.#candidates = liveCore().candidates(this.#host, config.niuPath)
    const located = locate(this.#candidates, known?.facts.found)
    const found = located?.candidate ?? null
    const question = located ? JSON.stringify([located.identity, ...probeSettings(config)]) : this.#question
    const isNew = question !== this.#question
    if (known && config === known.facts.config && found === known.facts.found && !isNew) return known

    const profile = known && !isNew ? known.facts.profile : liveCore().cautiousProfile(this.#host.platform)
    const installation = this.#adopt({ host: this.#host, folder: this.#folder, config, found, profile })
    this.#question = question
    if (isNew) this.#holdCallsFor(this.#probe(installation))
    return installation
  }

  /**
   * Resolves when the probe has answered or given up, or when the signal fires.
   * @param {AbortSignal} [signal]
   */
  async ready(signal) {
    this.#wanted.resolve(null)
    this.current()
    if (this.#probing === undefined) return
    const { promise: interrupted, resolve } = Promise.withResolvers()
    signal?.addEventListener('abort', resolve)
    while (this.#probing !== undefined && !signal?.aborted) await Promise.race([this.#probing, interrupted])
    signal?.removeEventListener('abort', resolve)
  }

  /** Asks the machine again, as things may have been installed since. */
  async refresh() {
    const installation = this.current()
    if (installation.facts.found && !this.#probing) this.#holdCallsFor(this.#probe(installation))
    await this.ready()
  }

  /** A probe that ran out of time may only have met a busy moment. Nothing waits for this one. */
  retryIfTimedOut() {
    const installation = this.current()
    if (this.#timedOut && installation.facts.found) void this.#probe(installation)
  }

  /**
   * Throws the refusal for a command of the model's, or gives the installation that passed it and any note.
   * @param {string} command
   * @param {ShellSession} [session]
   */
  admit(command, session) {
    let installation = this.current()
    installation.prepare()
    let report = installation.engine.check(command, session)
    if (report === null || installation.isAllowlisted(command)) return { installation }
    const installedSince = (report.absentPrograms.match(/.+/g) ?? []).filter((name) =>
      installation.use((core) => core.programFiles(name)).some((file) => existsSync(file)),
    )
    if (installedSince.length > 0) {
      const profile = installation.use((core) => core.profileWith(installedSince))
      installation = this.#adopt({ ...installation.facts, profile })
      report = installation.engine.check(command, session)
    }
    if (report?.refused) throw new Error(report.message)
    return { installation, note: report?.message }
  }

  /** @param {Facts} facts */
  #adopt(facts) {
    this.#installation = new Installation(facts)
    queueMicrotask(() => this.#disposed.signal.aborted || this.#ctx.emit('niubash/changed'))
    return this.#installation
  }

  /** @param {Installation} installation */
  #probe(installation) {
    const question = this.#question
    this.#timedOut = false
    const asked = this.#wanted.promise.then(() => probe(this.#ctx, installation, this.#disposed.signal))
    const answered = asked.then(({ profile, timedOut }) => {
      if (question !== this.#question) return
      this.#timedOut = timedOut
      this.#adopt({ ...(this.#installation ?? installation).facts, profile })
    })
    // A probe that cannot even start leaves the cautious profile.
    const settled = answered.catch(() => undefined)
    this.#everyProbe = Promise.all([this.#everyProbe, settled]).then(() => undefined)
    return settled
  }

  /** @param {Promise<unknown>} settled */
  #holdCallsFor(settled) {
    const probing = Promise.all([this.#probing, settled]).then(() => {
      if (this.#probing === probing) this.#probing = undefined
    })
    this.#probing = probing
  }
}

/** @param {Config} config */
function probeSettings({ niuArgs, sandbox, verifyNiubash, verifyTimeoutMs, smokeTest, probeNativeShells }) {
  return [niuArgs, sandbox, verifyNiubash, verifyTimeoutMs, smokeTest, probeNativeShells]
}
