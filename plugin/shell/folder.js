// The folder that holds this dsh's shield and command files.
import { mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

const NAME = /^dsh-niubash-(\d+)-\w{6}$/

/** @param {string} path */
export function removeFolder(path) {
  // Windows keeps a folder busy for a moment after a process in it has ended. What stays is swept by a later start.
  return rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined)
}

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code !== 'ESRCH'
  }
}

/**
 * Removes the folders of processes that were killed before they could do it.
 * @param {string} parent
 */
async function sweep(parent) {
  for (const name of await readdir(parent).catch(() => [])) {
    const pid = NAME.exec(name)?.[1]
    if (pid && !isRunning(Number(pid))) await removeFolder(join(parent, name))
  }
}

/**
 * Makes a private folder in the first parent that allows it.
 * @param {string[]} parents
 */
export function makeFolder(parents) {
  const failures = []
  // The sandbox hides /tmp from commands, so it comes last.
  for (const parent of [...parents, ...(process.platform === 'win32' ? [] : ['/var/tmp']), tmpdir()]) {
    try {
      mkdirSync(parent, { recursive: true })
      const folder = mkdtempSync(join(parent, `dsh-niubash-${process.pid}-`))
      void sweep(parent)
      return folder
    } catch (error) {
      failures.push(error)
    }
  }
  throw failures[0]
}

/**
 * Writes a file whole, so that a command starting meanwhile never reads half of it.
 * @param {import('../generated/core.js').File} file
 */
export function writePrivately({ path, text }) {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  writeFileSync(`${path}.new`, text, { mode: 0o600 })
  renameSync(`${path}.new`, path)
}
