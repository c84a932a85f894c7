// Unpacks a report; crates/wasm/src/report.rs gives the format.

/** @typedef {{ rule: string, message: string, start: number, end: number }} Finding */
/**
 * @typedef {object} Report
 * @property {boolean} refused
 * @property {Finding[]} findings
 * @property {string | null} rewrite
 * @property {string} message
 * @property {string[]} absentPrograms
 */

/**
 * @param {string} packed
 * @returns {Report}
 */
export function unpackReport(packed) {
  let at = 0
  const field = () => packed.slice(at, (at = packed.indexOf('\0', at) + 1) - 1)
  const refused = field() !== ''
  const message = field()
  const rewrite = field() || null
  const absent = field()
  const findings = []
  while (at < packed.length) findings.push({ rule: field(), message: field(), start: Number(field()), end: Number(field()) })
  return { refused, findings, rewrite, message, absentPrograms: absent ? absent.split('\n') : [] }
}
