// What the shells that last have in common: the backend that starts niu, and the way of a command into it.
import { rm } from 'node:fs/promises'
import { newSession } from '../core/engine.js'
import { withWaysOn } from '../dsh/sandbox.js'
import { respawnWith } from '../dsh/terminal.js'
import { writePrivately } from '../shell/folder.js'
import { probedMachine } from './tool.js'

/** @import { Agent, Backend, Context } from '../dsh/types.js' */
/** @import { Machine } from '../shell/machine.js' */

let inputsSoFar = 0

/**
 * @param {Context} ctx
 * @param {Backend} stock
 * @returns {Backend}
 */
export function niuBackend(ctx, stock) {
  return {
    type: stock.type,
    async spawn(spec) {
      const installation = (await probedMachine(ctx, spec.signal)).current()
      installation.prepare()
      const argv = installation.use((core) => core.terminalArgv())
      const confined = installation.confines(ctx.sandboxPolicy.resolve({ session: spec.owner.session }))
      return respawnWith(ctx, stock, argv, (policy) => installation.policy(policy))
        .spawn(spec)
        .catch((error) => Promise.reject(confined && !spec.signal?.aborted ? withWaysOn(error) : error))
    },
  }
}

/** One niu on a terminal, from its start to its end. */
export class LastingShell {
  #machine
  #startedWith
  #session = newSession()

  /** @param {Machine} machine */
  constructor(machine) {
    this.#machine = machine
    this.#startedWith = machine.current().terminalSettings
  }

  /**
   * Whether a shell started now would be another one.
   * @param {Machine} machine
   */
  isOutdated(machine) {
    return machine !== this.#machine || machine.current().terminalSettings !== this.#startedWith
  }

  /**
   * Throws the refusal for a command, or gives the note that it runs with.
   * @param {string} command
   */
  admit(command) {
    return this.#machine.admit(command, this.#session).note
  }

  /**
   * What to type in place of a command, and how to clean up once the shell has read it.
   * @param {string} command
   */
  shield(command) {
    inputsSoFar += 1
    const { text, file } = this.#machine.current().use((core) => core.terminalInput(command, inputsSoFar))
    if (file) writePrivately(file)
    return { text, release: async () => file && (await rm(file.path, { force: true })) }
  }

  /**
   * @param {Context} ctx
   * @param {Agent} agent
   * @param {{ command: string, output: string, exitCode: number }} outcome a terminal mixes both streams
   */
  hint(ctx, agent, { command, output, exitCode }) {
    const policy = ctx.get('sandboxPolicy')?.resolve({ session: agent.session })
    return this.#machine.current().hint({ command, stdout: '', stderr: output, exitCode }, policy)
  }
}
