// Wine neither enforces nor fully starts dsh's sandbox. There, these tests show what we hand over, and that a
// sandbox that cannot start runs nothing. On Windows they also show that it confines niu.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { WindowsDsh, programs, spell, underWine } from '../support/windows.js'

const spy = `
  export const inject = ['subprocess']
  export function apply(ctx) {
    const service = Object.getPrototypeOf(ctx.subprocess)
    const { spawn } = service
    service.spawn = function (spec) {
      console.error('spawned ' + JSON.stringify(spec.argv))
      return spawn.call(this, spec)
    }
  }`

/** The result of `command`, and each argv that held it. */
async function watch(dsh, mode, command) {
  const { results, stderr } = await dsh.turn({ mode, steps: [command], plugins: { spy } })
  const spawned = [...stderr.matchAll(/^spawned (.*)/gm)].map(([, argv]) => JSON.parse(argv))
  return { ...results[0], argvs: spawned.filter((argv) => argv.at(-1).includes(command)) }
}

function assertConfined(argv, dsh, mode) {
  const after = (flag) => argv[argv.indexOf(flag) + 1]
  assert.match(argv[1], /sandbox-windows-acl/)
  assert.deepEqual(
    [after('--mode'), after('--workspace'), after('--'), argv.at(-2)],
    [mode, spell(dsh.workspace), spell(programs.niu), '-c'],
  )
}

test("in read-only mode, dsh's sandbox runner is what starts niu", async () => {
  const dsh = new WindowsDsh()
  const { text, argvs } = await watch(dsh, 'read-only', 'echo piped | tr a-z A-Z; echo no > written')
  assert.equal(argvs.length, 1, text)
  assertConfined(argvs[0], dsh, 'read-only')
  assert.match(text, /^PIPED\n/)
  if (!underWine) assert.ok(!existsSync(join(dsh.workspace, 'written')))
})

test('in workspace-write mode, niu runs confined or not at all', async () => {
  const dsh = new WindowsDsh()
  const { text, isError, argvs } = await watch(dsh, 'workspace-write', 'echo yes > inside; echo no > ../outside')
  for (const argv of argvs) assertConfined(argv, dsh, 'workspace-write')
  assert.ok(!existsSync(join(dsh.folder, 'outside')))
  assert.equal(existsSync(join(dsh.workspace, 'inside')), !underWine, text)
  if (underWine) {
    assert.ok(isError)
    assert.match(text, /sandbox: false/)
  }
})
