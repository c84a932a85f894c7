// dsh's error for a sandbox that cannot start a command.
import { liveCore } from '../core/instance.js'

/** @type {WeakSet<Error>} */
const explained = new WeakSet()

/**
 * Rethrows an error, having added the ways on to that one.
 * @param {unknown} error
 * @returns {never}
 */
export function explainConfinement(error) {
  if (error instanceof Error && 'code' in error && error.code === 'SANDBOX_UNAVAILABLE' && !explained.has(error)) {
    explained.add(error)
    error.message = liveCore().cannotConfine(error.message)
  }
  throw error
}
