// Our package, and ways to put a package into a profile.
import { execFileSync, execSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { scratchFolder, writeFiles } from './scratch.js'
import { root } from './tools.js'

const shippedBundles = {
  acp: ['dsh-base', 'dsh-acp-app'],
  headless: ['dsh-base', 'dsh-headless'],
  sdk: ['dsh-base', 'dsh-sdk-app'],
  'sdk-minimal': ['dsh-sdk-minimal'],
  web: ['dsh-base', 'dsh-web-app'],
}

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
}

/** The tarball that `npm pack` makes of the working tree. */
export function pack() {
  const folder = scratchFolder()
  const [{ filename }] = JSON.parse(execSync(`npm pack --json "${root}"`, { cwd: folder, encoding: 'utf8' }))
  return join(folder, filename)
}

/** A folder that holds what the tarball does. */
export function unpacked() {
  const tarball = pack()
  execFileSync('tar', ['-xzf', basename(tarball)], { cwd: dirname(tarball) })
  return join(dirname(tarball), 'package')
}

/** Leaves a profile as `dsh plugin add` would, in milliseconds, and also where pnpm cannot run. */
export function copyIntoProfile(profileFolder, profile, packageFolder) {
  const { name, version, files } = readManifest(packageFolder)
  for (const entry of files ? ['package.json', ...files] : ['.']) {
    const source = join(packageFolder, entry)
    if (existsSync(source)) cpSync(source, join(profileFolder, 'node_modules', name, entry), { recursive: true })
  }
  const bundles = shippedBundles[profile].map((bundle) => `@deepseek-ai/${bundle}`)
  const manifest = existsSync(join(profileFolder, 'package.json'))
    ? readManifest(profileFolder)
    : { name: `dsh-profile-${profile}`, private: true, dsh: { profile: { bundles } } }
  manifest.dependencies = { ...manifest.dependencies, [name]: version }
  manifest.dsh.profile.bundles.push(name)
  writeFiles(profileFolder, { 'package.json': JSON.stringify(manifest, null, 2) })
}
