// `cargo xtask demo`: the real dsh and the real Niubash, with a scripted model that slips into PowerShell.
import { styleText } from 'node:util'
import { Checker } from '../plugin/checker.js'
import { Dsh, onPath, root } from '../tests/support/index.js'

const slip = 'Get-Content .\\notes\\todo.txt | Select-Object -First 2'
const { rewrite } = new Checker({ platform: process.platform === 'win32' ? 'windows' : 'linux' }).check(slip)
const script = [
  ['The model slips into PowerShell, and nothing runs', slip],
  ['It sends the Bash that the refusal gave it', rewrite],
  ['A command fails, and a hint says why', 'gti status'],
]

const heading = (text) => console.log(`\n${styleText('bold', text)}`)
const dsh = new Dsh({ plugin: false, files: { 'notes/todo.txt': 'write the tests\n更新文档\nship it\n' } })

heading(`$ dsh plugin --profile headless add ${root}`)
const added = await dsh.plugin('add', root)
console.log(added.stdout.trim())
if (added.exitCode !== 0) throw new Error(`the install failed\n${added.stderr}`)

const canConfine = process.platform !== 'linux' || onPath('bwrap')
if (!canConfine) console.log("\nbubblewrap is not installed, so these three commands run without dsh's sandbox.")
const { results } = await dsh.turn({
  mode: canConfine ? 'workspace-write' : 'danger-full-access',
  steps: script.map(([, command]) => command),
})

for (const [index, { input, text }] of results.entries()) {
  heading(`${index + 1}. ${script[index][0]}`)
  console.log(styleText('cyan', `bash> ${input.command}`))
  console.log(text.trimEnd())
}
