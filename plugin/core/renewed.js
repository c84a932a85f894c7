// Objects of the core that outlive a fault inside it.
import { currentGeneration, instance, liveCore } from './instance.js'
import { readReport } from './report.js'

/** The refusal for a command on which the core itself failed. */
export const FAULT = readReport(liveCore().internalFault())

/**
 * An object of the core, made again when the instance that held it has been replaced.
 * @template T
 */
export class Renewed {
  #make
  #generation = -1
  /** @type {T | undefined} */
  #value

  /** @param {() => T} make */
  constructor(make) {
    this.#make = make
  }

  get() {
    const generation = currentGeneration()
    if (generation !== this.#generation) {
      this.#value = this.#make()
      this.#generation = generation
    }
    return /** @type {T} */ (this.#value)
  }

  /**
   * Passes on what the core throws on purpose, and turns a trap or a stack overflow into a refusal.
   * @template R
   * @param {(value: T) => R} call
   */
  use(call) {
    try {
      return call(this.get())
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error
      instance.faulted = true
      throw new Error(FAULT.message, { cause: error })
    }
  }
}
