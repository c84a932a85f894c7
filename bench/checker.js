// `check` beside the original plugin's, as on Windows.
import { statSync } from 'node:fs'
import { dialectMessage, findDialectIssue } from 'original-plugin/dialect'
import { findForeignShellHandoff, handoffMessage } from 'original-plugin/guard'
import { Checker } from '../plugin/checker.js'
import { agentCommands } from './commands.js'
import { hereDoc, suspectHereDoc } from './shapes.js'
import { count, duration, race, times } from './timing.js'

const checker = new Checker({ platform: 'windows' })
const ownShells = { nativeShells: { names: ['bash', 'sh'], paths: [] } }

function ours(command) {
  return checker.check(command)
}

function original(command) {
  const handoff = findForeignShellHandoff(command, ownShells)
  if (handoff) return handoffMessage(handoff)
  const issue = findDialectIssue(command)
  return issue && dialectMessage(issue)
}

function compare(work, commands, goal, raceOptions) {
  const passes = [ours, original].map((check) => () => commands.forEach((command) => check(command)))
  const [oursMs, originalMs] = race(passes, raceOptions).map((ms) => ms / commands.length)
  const measured = `${times(originalMs / oursMs)}: ${duration(oursMs)} against ${duration(originalMs)}`
  return { work, measured, goal: `${goal}x the original`, met: originalMs / oursMs >= goal }
}

export function* agentsBash({ corpus }) {
  const commands = agentCommands('bash', corpus)
  const refused = commands.filter(ours).length
  yield compare(`\`check\` on ${count(commands.length)} Bash commands (${refused} refused)`, commands, 5)
}

export function* agentsPowerShell({ corpus }) {
  const commands = agentCommands('powershell', corpus)
  const refusals = commands.map(ours).filter(Boolean)
  const tally = `${count(refusals.length)} refused, ${count(refusals.filter(({ rewrite }) => rewrite).length)} rewritten`
  yield compare(`\`check\` on ${count(commands.length)} PowerShell commands (${tally})`, commands, 2)
}

export function* hereDocs() {
  for (const [content, shape] of Object.entries({ JavaScript: hereDoc, PowerShell: suspectHereDoc })) {
    yield compare(`\`check\` on a 100 KB here-doc of ${content}`, [shape(1e5)], 100, { passes: 5 })
    const large = shape(1e6)
    if (ours(large)) throw new Error(`the here-doc of ${content} was refused`)
    const [ms] = race([() => ours(large)])
    yield {
      work: `\`check\` on a 1 MB here-doc of ${content}`,
      measured: duration(ms),
      goal: 'under 20 ms',
      met: ms < 20,
    }
  }
}

export function* moduleSize() {
  const { size } = statSync(new URL('../plugin/generated/core_bg.wasm', import.meta.url))
  yield { work: 'the WebAssembly module', measured: `${count(size)} bytes`, goal: 'under 1.5 MB', met: size < 1.5e6 }
}
