import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

// Not /tmp, which dsh's sandbox replaces with an empty folder.
const defaultParent = process.platform === 'win32' ? tmpdir() : '/var/tmp'
const folders = []

process.on('exit', () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
})

/** A new folder that is removed when this process ends. */
export function scratchFolder(parent = defaultParent) {
  const folder = realpathSync.native(mkdtempSync(join(parent, 'dsh-test-')))
  folders.push(folder)
  return folder
}

/** Writes `{ 'relative/path': content }` under `folder`. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
}
