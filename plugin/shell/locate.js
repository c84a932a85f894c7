// Finding niu, on every call, so that installing, moving or upgrading it needs no restart.
import { accessSync, constants, statSync } from 'node:fs'

/** @import { Candidate } from '../generated/core.js' */
/** @typedef {{ candidate: Candidate, identity: string }} Found `identity` changes when the file is replaced */

/**
 * @param {Candidate} candidate
 * @returns {Found | null}
 */
function examine(candidate) {
  try {
    const stats = statSync(candidate.path, { throwIfNoEntry: false })
    if (!stats?.isFile()) return null
    accessSync(candidate.path, constants.X_OK)
    return { candidate, identity: `${stats.size} ${stats.mtimeMs} ${candidate.path}` }
  } catch {
    return null
  }
}

/**
 * The first candidate that is a program. A long PATH is not walked again while the last find is still there.
 * @param {Candidate[]} candidates
 * @param {Candidate | null | undefined} last
 */
export function locate(candidates, last) {
  const upToLast = last ? candidates.slice(0, candidates.indexOf(last) + 1) : []
  const likely = upToLast.filter((candidate) => candidate === last || candidate.source !== 'PATH')
  for (const candidate of [...likely, ...candidates]) {
    const found = examine(candidate)
    if (found) return found
  }
  return null
}
