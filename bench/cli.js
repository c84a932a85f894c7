// Whole processes, timed by hyperfine: Node.js's own cost of starting one would hide the difference.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder, tool } from '../tests/support/index.js'
import { duration, median, times } from './timing.js'

const ROUNDS = 7

function compare(work, ours, baselineName, baseline) {
  const folder = scratchFolder()
  const report = join(folder, 'report.json')
  const commands = [ours, baseline].map((argv) => argv.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' '))
  const env = { ...process.env, HOME: folder, XDG_CACHE_HOME: folder, DSH_NIU_PATH: tool('niu') }
  const rounds = Array.from({ length: ROUNDS }, () => {
    const flags = ['--shell=none', '--warmup=5', '--runs=60', '--style=none', '--export-json', report]
    execFileSync(tool('hyperfine'), [...flags, ...commands], { cwd: folder, env, stdio: 'pipe' })
    return JSON.parse(readFileSync(report, 'utf8')).results.map((result) => result.median * 1000)
  })
  const [oursMs, baselineMs] = [0, 1].map((index) => median(rounds.map((round) => round[index])))
  const measured = `${times(oursMs / baselineMs)}: ${duration(oursMs)} against ${duration(baselineMs)}`
  return { work, measured, goal: `within 2x of \`${baselineName}\``, met: oursMs <= 2 * baselineMs }
}

export function* check({ cli }) {
  const argv = [cli, 'check', 'git status --short && echo "$PATH" | head -1']
  yield compare('`niubash-only check`, whole process', argv, 'bash -c true', ['bash', '-c', 'true'])
}

export function* run({ cli }) {
  yield compare('`niubash-only -c true`', [cli, '-c', 'true'], 'niu -c true', [tool('niu'), '-c', 'true'])
}
