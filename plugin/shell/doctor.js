// Gathers what the core's doctor needs to know about the running dsh.
import { profileRows, rowProviding } from '../dsh/rows.js'
import { tellUser } from '../dsh/stderr.js'

/** @import { Agent, Context } from '../dsh/types.js' */

export class Doctor {
  #ctx
  #machine
  #ownsShell
  /** @type {Set<string>} */
  #announced = new Set()
  #disposed = false

  /**
   * @param {Context} ctx
   * @param {import('./machine.js').Machine} machine
   * @param {boolean} ownsShell
   */
  constructor(ctx, machine, ownsShell) {
    this.#ctx = ctx
    this.#machine = machine
    this.#ownsShell = ownsShell
    ctx.effect(() => () => {
      this.#disposed = true
    })
  }

  /** @param {Agent} [agent] the conversation whose sandbox mode is reported */
  async examine(agent) {
    await this.#machine.refresh()
    return this.#diagnose(agent)
  }

  /** Tells the user of each problem once, when dsh has started and the probe has answered. */
  announce() {
    const tell = async () => {
      await this.#ctx.loader.await()
      if (!this.#disposed) await this.#machine.ready()
      if (this.#disposed) return
      for (const notice of this.#diagnose().notices) {
        if (!this.#announced.has(notice)) tellUser(notice)
        this.#announced.add(notice)
      }
    }
    tell().catch((error) => this.#disposed || tellUser(String(error)))
  }

  /** @param {Agent} [agent] */
  #diagnose(agent) {
    const ctx = this.#ctx
    const scopes = [undefined, ...(ctx.get('agents')?.list() ?? [])]
    const composition = {
      profileName: ctx.get('profileContext')?.name ?? 'web',
      rows: profileRows(ctx),
      otherProvider: this.#ownsShell ? null : rowProviding(ctx, 'shell'),
      mode: ctx.sandboxPolicy.resolve({ session: agent?.session }).mode,
      foreignTools: [...new Set(scopes.flatMap((scope) => ctx.niubashTakeover.shellTools(scope).foreign))],
    }
    return this.#machine.current().use((core) => core.diagnose(composition))
  }
}
