// Reads a report from the core's memory; crates/wasm/src/report.rs gives the format.
import { liveCore, memory } from './instance.js'

/** @typedef {{ rule: string, message: string, start: number, end: number }} Finding */
/**
 * @typedef {object} Report
 * @property {boolean} refused
 * @property {Finding[]} findings
 * @property {string | null} rewrite
 * @property {string} message
 * @property {string[]} absentPrograms
 */

const RULES = liveCore().ruleNames()

/**
 * @param {number} address
 * @returns {Report}
 */
export function readReport(address) {
  const { bytes, words } = memory()
  let at = address >>> 2
  const next = () => /** @type {number} */ (words[at++])
  const start = next()
  const size = next()
  const length = next()
  const text = bytes.toString(size === length ? 'latin1' : 'utf8', start, start + size)
  let end = 0
  const piece = () => text.slice(end, (end = next()))
  const refused = next() !== 0
  const message = piece()
  const rewrite = piece() || null
  const findingCount = next()
  const absentCount = next()
  const findings = []
  while (findings.length < findingCount) {
    findings.push({ rule: /** @type {string} */ (RULES[next()]), message: piece(), start: next(), end: next() })
  }
  const absentPrograms = []
  while (absentPrograms.length < absentCount) absentPrograms.push(piece())
  return { refused, findings, rewrite, message, absentPrograms }
}
