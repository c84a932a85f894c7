// What the manual says of Windows is true there, and Windows' own errors get their hints.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { spell, WindowsDsh } from '../support/windows.js'

const raw = String.raw

test('the Windows teaching holds in the Windows dsh', async (t) => {
  const dsh = new WindowsDsh({
    files: { 'hello.bat': '@echo %1\r\n', 'sub/a.txt': '' },
  })
  const folder = spell(dsh.workspace).replaceAll('\\', '/')
  const rooted = `/${folder[0].toLowerCase()}${folder.slice(2)}`
  const facts = [
    [`cd ${folder}/sub && ls`, 'a.txt\n'],
    [`cd ${rooted}/sub && ls`, 'a.txt\n'],
    [raw`cd '${spell(dsh.workspace)}\sub' && ls`, 'a.txt\n'],
    ['pwd', `${rooted}\n`],
    ['./hello.bat /F', '/F\r\n'],
    [raw`./hello.bat x | tr -d '\r'`, 'x\n'],
    ['echo "${USERPROFILE:+set} ${userprofile:-unset}"', 'set unset\n'],
    ['touch /tmp/teaching.txt && rm "$TEMP/teaching.txt" && echo same', 'same\n'],
  ]
  const hints = [
    ['hello.bat', /^Niubash hint \(missing-program\): .*`\.\/hello\.bat`/m],
    ['ls --no-such-option', /^Niubash hint \(option\): `ls` does not take `--no-such-option`/m],
    ['no-such-program | cat', /^Niubash hint \(missing-program\): `no-such-program`/m],
    ['cd two words', /^Niubash hint \(path\)/m],
  ]
  const manual = { tool: 'skill', input: { name: 'niubash-manual' } }
  // Wine on a busy machine can outlast the probe's usual time.
  const patch = [{ id: 'niubash-executor', config: { verifyTimeoutMs: 120_000 } }]
  const turn = await dsh.turn({ patch, steps: [...[...facts, ...hints].map(([command]) => command), manual] })
  const resultOf = (command) => turn.results.find(({ input }) => input.command === command).text

  for (const [command, output] of facts) await t.test(command, () => assert.equal(resultOf(command), output))
  for (const [command, hint] of hints) await t.test(command, () => assert.match(resultOf(command), hint))
  await t.test('the guide and the manual are those for Windows', () => {
    assert.match(turn.system, /native Bash for Windows[^]*`C:\/Users\/me`/)
    assert.match(turn.results.at(-1).text, /^- Not on PATH: .*docker[^]*^## Windows$/m)
  })
})
