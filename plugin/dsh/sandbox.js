// The errors of a sandbox that cannot start a command.
import { liveCore } from '../core/instance.js'

/**
 * The same error, with the ways on added to its message.
 * @param {unknown} error
 */
export function withWaysOn(error) {
  const explained = error instanceof Error ? error : new Error(String(error))
  explained.message = liveCore().cannotConfine(explained.message)
  return explained
}

/**
 * Whether the sandbox's runner started and failed, as opposed to the command.
 * @param {unknown} error of a process's result
 */
export function isRunnerFailure(error) {
  return error instanceof Error && 'code' in error && error.code === 'SANDBOX_UNAVAILABLE'
}
