// Finding niu.exe, and telling its bash.exe from a stranger's.
import assert from 'node:assert/strict'
import { existsSync, linkSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { WindowsDsh, copyProgram, programs, spell } from '../support/windows.js'

const WHICH_NIU = 'printf %s "$NIU_SHELL"'

test('niu is found in its install folder once it is there, with spaces and Chinese in every path', async () => {
  const dsh = new WindowsDsh({ folderName: '张 三', workspaceName: '我的 项目' })
  const niu = join(dsh.userHome, 'AppData', 'Local', 'Programs', 'Niubash', 'niu.exe')
  const { results } = await dsh.turn({
    niu: false,
    steps: [
      WHICH_NIU,
      () => {
        copyProgram(programs.niu, niu)
        return WHICH_NIU
      },
      "mkdir '新 目录' && echo 你好 > '新 目录/问 候.txt' && ls '新 目录'",
      { command: "cat '问 候.txt'", workdir: spell(join(dsh.workspace, '新 目录')) },
      "rm '新 目录'",
    ],
  })
  const [missing, found, listed, read, shielded] = results
  assert.ok(missing.isError)
  assert.ok(missing.text.includes(spell(niu)), missing.text)
  assert.match(missing.text, /winget install/)
  assert.equal(found.text, spell(niu))
  assert.equal(listed.text, '问 候.txt\n')
  assert.equal(read.text, '你好\n')
  assert.equal(readFileSync(join(dsh.workspace, '新 目录', '问 候.txt'), 'utf8'), '你好\n', shielded.text)
})

test("bash.exe passes when it is Niubash's link, and is shielded too", async () => {
  const dsh = new WindowsDsh({ files: { 'kept/file': '' } })
  const home = join(dsh.folder, 'shell')
  const niu = copyProgram(programs.niu, join(home, 'niu.exe'))
  mkdirSync(join(home, 'bin'))
  linkSync(niu, join(home, 'bin', 'bash.exe'))
  dsh.folders.push(home, join(home, 'bin'))

  const { results } = await dsh.turn({ niu: false, steps: ["bash -c 'echo inner'", "bash -c 'rm kept'"] })
  assert.equal(results[0].text, 'inner\n')
  assert.ok(existsSync(join(dsh.workspace, 'kept', 'file')), results[1].text)
})

test('a stranger named bash.exe is refused, even in a folder named Niubash', async () => {
  const dsh = new WindowsDsh()
  const folder = join(dsh.folder, 'Niubash', 'bin')
  const stranger = copyProgram(programs.coreutils, join(folder, 'bash.exe'))
  dsh.folders.push(folder)

  const { results } = await dsh.turn({ steps: ["bash -c 'echo inner'", `'${spell(stranger)}' script.sh`] })
  for (const { isError, text } of results) {
    assert.ok(isError, text)
    assert.match(text, /\bniu\b/)
  }
})
