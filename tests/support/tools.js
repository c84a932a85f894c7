// The real programs under test. `cargo xtask test` names them in the environment; a bare `node --test` asks for them.
import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'

export const root = resolve(import.meta.dirname, '..', '..')

/** The path of a tool, by the name that `cargo xtask tool` knows it by: `niu`, `old-niu`, `dsh`, `pnpm`… */
export function tool(name) {
  const variable = `TOOLBOX_${name.toUpperCase().replaceAll('-', '_')}`
  const options = { cwd: root, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }
  return (process.env[variable] ??= execFileSync('cargo', ['xtask', 'tool', name], options).trim())
}

export function onPath(program) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync)
}

/** Options for a test that needs a system package: `test(name, needs('bwrap', 'bubblewrap'), …)`. CI may not skip. */
export function needs(program, systemPackage = program) {
  if (onPath(program)) return {}
  const reason = `${program} is not on PATH; install the package ${systemPackage}`
  if (process.env.CI) throw new Error(reason)
  console.error(`\n!!! SKIPPING A TEST: ${reason}\n`)
  return { skip: reason }
}
