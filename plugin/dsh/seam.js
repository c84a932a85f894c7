// What we rely on in the requests, argv and process handles of dsh's shell.
import { Buffer } from 'node:buffer'
import { texts } from '../core/instance.js'

/** @import { ShellHandle, ShellRequest } from './types.js' */
/** @typedef {ReturnType<ShellHandle['result']>} Result */

/**
 * Tools pass the conversation's `DSH_*` variables. Users' hooks and dsh's own scripts do not.
 * @param {ShellRequest} request
 */
export function isFromModel(request) {
  return request.dshEnv !== undefined
}

/**
 * dsh's argv ends in `bash -c COMMAND`, after the sandbox's runner if there is one.
 * @param {string[]} stock
 * @param {string} command
 * @param {string[] | undefined} replacement
 */
export function replaceBash(stock, command, replacement) {
  const [program, flag, last] = stock.slice(-3)
  if (!replacement || program !== 'bash' || flag !== '-c' || last !== command) throw new Error(texts.unfamiliarDsh)
  return [...stock.slice(0, -3), ...replacement]
}

/**
 * Changes a handle's result in place, since dsh keys the sandbox's facts on the handle itself.
 * @param {ShellHandle} handle
 * @param {(result: Result) => Result} change
 */
export function decorateResult(handle, change) {
  const result = handle.result.bind(handle)
  /** @type {Result | undefined} */
  let changed
  handle.result = () => (changed ??= change(result()))
}

/**
 * Ends a process's stderr with more lines, for its result and for whoever reads it as a job. dsh's markers follow
 * stderr, so they stay last.
 * @param {ShellHandle} handle
 * @param {() => (string | null | undefined)[]} write gives the lines, once, when the process has ended
 */
export function appendToStderr(handle, write) {
  const { stderr } = handle.observed
  let added = ''
  // This comes before anyone else waits on the process, so the lines are there for the job's last read.
  void handle.done.then(() => {
    const lines = write().filter(Boolean).join('\n')
    if (lines === '') return
    const { text } = stderr.readFrom(0)
    added = `${text === '' || text.endsWith('\n') ? '' : '\n'}${lines}\n`
  })

  handle.observed.stderr = {
    readFrom(offset) {
      const read = stderr.readFrom(offset)
      if (added === '') return read
      const bytes = Buffer.from(added)
      const unread = bytes.subarray(Math.max(0, offset - read.nextOffset)).toString()
      return { ...read, text: read.text + unread, nextOffset: read.nextOffset + bytes.length }
    },
  }
  decorateResult(handle, async (result) => {
    const settled = await result
    return { ...settled, stderr: { ...settled.stderr, text: settled.stderr.text + added } }
  })
}
