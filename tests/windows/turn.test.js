// What the model is offered and told in the Windows dsh.
import assert from 'node:assert/strict'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { lastJobId } from '../support/index.js'
import { WindowsDsh } from '../support/windows.js'

const raw = String.raw
const shellTools = (tools) => tools.map(({ name }) => name).filter((name) => ['bash', 'pwsh'].includes(name))

test('a turn passes through all four layers', async (t) => {
  const dsh = new WindowsDsh({ files: { 'notes/todo.txt': 'one\n二\nthree\n', 'setup.ps1': '' } })
  const { results, system, tools, strayRequests } = await dsh.turn({
    steps: [
      'echo "$0 $OSTYPE"; echo unseen >nul',
      'touch ran; cmd /c "echo hi"',
      'touch ran; ./setup.ps1',
      'touch ran; echo "$env:PATH"',
      raw`Get-Content .\notes\todo.txt -TotalCount 2`,
      (seen) => seen.at(-1).text.match(/^head .*/m)?.[0] ?? 'echo no rewrite',
      'no-such-program --help',
      { command: 'no-such-program --help', run_in_background: true },
      (seen) => ({ tool: 'job_output', input: { job_id: lastJobId(seen), wait: true } }),
    ],
  })
  const [identity, handOff, script, dialect, cmdlet, rewritten, failure, , job] = results

  await t.test('the executor runs niu.exe', () => {
    assert.equal(identity.text, 'niu msys\n')
    assert.deepEqual(
      readdirSync(dsh.workspace).filter((name) => name === 'nul'),
      [],
    )
    assert.deepEqual(strayRequests, [])
  })
  await t.test('hand-offs and foreign syntax are refused before anything runs', () => {
    for (const refused of [handOff, script, dialect, cmdlet]) assert.ok(refused.isError, refused.text)
    assert.match(dialect.text, /\$PATH/)
    assert.ok(!existsSync(join(dsh.workspace, 'ran')))
  })
  await t.test('the rewrite in a refusal works', () => {
    assert.equal(rewritten.text, 'one\n二\n', cmdlet.text)
  })
  await t.test('the model is taught one shell, on Windows', () => {
    assert.deepEqual(shellTools(tools), ['bash'])
    assert.match(system, /Niubash/)
    assert.match(system, /Windows/)
  })
  await t.test('a failure gets one hint, ahead of the exit marker', () => {
    assert.match(failure.text, /\nNiubash hint \(.*no-such-program.*\n+\[exit code: 127\]$/)
    assert.equal(job.text.match(/Niubash hint \(/g)?.length, 1, job.text)
  })
})

for (const preset of ['standard', 'minimal', 'cordis']) {
  test(`the web preset ${preset} offers one shell tool, which is checked`, async () => {
    const { tools, results } = await new WindowsDsh({ profile: 'web' }).turn({ preset, steps: ['echo $env:PATH'] })
    assert.deepEqual(shellTools(tools), ['bash'])
    assert.match(tools.find(({ name }) => name === 'bash').description, /Niubash/)
    assert.ok(results[0].isError, results[0].text)
    assert.match(results[0].text, /\$PATH/)
  })
}

test('the web preset ptc gives programs bash and no pwsh, and the doctor answers', async () => {
  const { system, slash } = await new WindowsDsh({ profile: 'web' }).turn({ preset: 'ptc', slash: ['/niubash doctor'] })
  assert.match(system, /^\s*bash\b/m)
  assert.doesNotMatch(system, /^\s*pwsh\b/m)
  assert.match(slash[0].text, /niu\.exe/)
  assert.match(slash[0].text, /1\.4\.4/)
})
