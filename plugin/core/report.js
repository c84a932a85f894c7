// Reads a report from the core's memory; crates/wasm/src/report.rs gives the format.
import { liveCore, memory } from './instance.js'

/** @typedef {{ rule: string, message: string, start: number, end: number }} Finding */
/**
 * @typedef {object} Report
 * @property {boolean} refused
 * @property {Finding[]} findings
 * @property {string | null} rewrite
 * @property {string} message
 * @property {string} absentPrograms one a line
 */

const RULES = liveCore().ruleNames()

/**
 * @template T
 * @param {ArrayLike<T>} list
 * @param {number} index one that the core has filled
 */
const at = (list, index) => /** @type {T} */ (list[index])

/**
 * @param {number} address
 * @returns {Report}
 */
export function readReport(address) {
  const { bytes, words } = memory()
  const table = address >>> 2
  const start = at(words, table)
  const size = at(words, table + 1)
  const text = bytes.toString(size === at(words, table + 2) ? 'latin1' : 'utf8', start, start + size)
  const messageEnd = at(words, table + 4)
  let end = at(words, table + 5)
  const rewrite = text.slice(messageEnd, end) || null
  /** @type {Finding[]} */
  const findings = Array(at(words, table + 6))
  for (let index = 0, row = table + 7; index < findings.length; index++, row += 4) {
    const message = text.slice(end, (end = at(words, row + 1)))
    findings[index] = { rule: at(RULES, at(words, row)), message, start: at(words, row + 2), end: at(words, row + 3) }
  }
  const refused = at(words, table + 3) !== 0
  return { refused, findings, rewrite, message: text.slice(0, messageEnd), absentPrograms: text.slice(end) }
}
