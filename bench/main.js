// `cargo xtask bench [ROW…]`: each speed goal beside its measurement.
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import * as checker from './checker.js'
import * as cli from './cli.js'
import * as dsh from './dsh.js'
import * as growth from './growth.js'

/** Each row is a generator of `{ work, measured, goal?, met? }`. */
const rows = {
  bash: checker.agentsBash,
  powershell: checker.agentsPowerShell,
  heredoc: checker.hereDocs,
  linear: growth.linearity,
  leak: growth.leak,
  size: checker.moduleSize,
  prompt: dsh.promptSize,
  shell: dsh.shellCall,
  refusal: dsh.refusal,
  startup: dsh.startUp,
  'cli-check': cli.check,
  'cli-run': cli.run,
}

const text = { type: 'string' }
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { corpus: text, shape: text, cli: text },
})
const unknown = positionals.filter((name) => !Object.hasOwn(rows, name))
if (unknown.length > 0) {
  console.error(`There is no row ${unknown.join(', ')}. The rows are ${Object.keys(rows).join(', ')}.`)
  process.exit(2)
}

console.log(`${cpus().length} × ${cpus()[0].model}, ${process.platform}, Node.js ${process.versions.node}\n`)
console.log('| Row | Work | Measured | Goal | Met |\n|---|---|---|---|---|')
for (const name of positionals.length > 0 ? positionals : Object.keys(rows)) {
  for await (const { work, measured, goal = '', met } of rows[name](options)) {
    console.log(`| ${name} | ${work} | ${measured} | ${goal} | ${goal && (met ? 'yes' : '**no**')} |`)
  }
}
