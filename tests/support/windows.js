// The makers' Windows dsh with our packed plugin: on Windows itself, or under the Wine that
// `cargo xtask test --windows` has started.
import { copyFileSync, mkdirSync } from 'node:fs'
import { dirname, join, relative, win32 } from 'node:path'
import { Dsh } from './dsh.js'
import { unpacked } from './package.js'

export const underWine = process.platform !== 'win32'

const { TOOLBOX_WINDOWS_DSH, TOOLBOX_WINDOWS_NIU, TOOLBOX_WINDOWS_COREUTILS, TOOLBOX_WINE, WINEPREFIX } = process.env
if (!TOOLBOX_WINDOWS_DSH) throw new Error('run these tests with `cargo xtask test --windows`')
const driveC = underWine ? join(WINEPREFIX, 'drive_c') : undefined
const plugin = unpacked()

export const programs = { niu: TOOLBOX_WINDOWS_NIU, coreutils: TOOLBOX_WINDOWS_COREUTILS }

/** A path of this machine, as Windows programs spell it. */
export function spell(path) {
  return underWine ? win32.join('C:\\', relative(driveC, path)) : path
}

export function copyProgram(program, destination) {
  mkdirSync(dirname(destination), { recursive: true })
  copyFileSync(program, destination)
  return destination
}

/**
 * Its user's folders are in `userHome`, and PATH holds only `folders`, niu, coreutils and Windows' own programs.
 * Commands run with full access unless a test says otherwise, because Wine lacks what dsh's sandbox needs.
 */
export class WindowsDsh extends Dsh {
  constructor(options = {}) {
    const folders = []
    const launch = (request) => launchOnWindows(request, folders)
    super({ plugin, ...options, host: { scratchParent: driveC, throughFiles: underWine, spell, launch } })
    /** Searched first. */
    this.folders = folders
  }

  start(args, options) {
    return super.start(args, { mode: 'danger-full-access', ...options })
  }
}

function launchOnWindows({ niu, userHome }, folders) {
  const coreutils = dirname(programs.coreutils)
  const ours = [...folders, ...(niu ? [dirname(programs.niu)] : []), coreutils].map(spell)
  const env = {
    PATH: [...ours, win32.join(process.env.SystemRoot ?? 'C:\\windows', 'system32')].join(';'),
    USERPROFILE: spell(userHome),
    LOCALAPPDATA: spell(join(userHome, 'AppData', 'Local')),
  }
  if (!underWine) return { argv: [TOOLBOX_WINDOWS_DSH], env }
  // Wine would replace these variables with its own, so a Windows program sets them.
  const settings = Object.entries(env).map(([name, value]) => `${name}=${value}`)
  return { argv: [TOOLBOX_WINE, spell(join(coreutils, 'env.exe')), ...settings, spell(TOOLBOX_WINDOWS_DSH)], env: {} }
}
