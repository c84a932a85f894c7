// One turn with default settings, through all four layers.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { before, describe, test } from 'node:test'
import { briefing, Dsh, writeFiles } from '../support/index.js'
import {
  assertRefused,
  controls,
  HAND_OFF,
  HINT,
  inDsh,
  jobOutput,
  labelledTurn,
  notices,
  pluginFiles,
  POWERSHELL_HABIT,
  shellTool,
  WHICH_SHELL,
} from './common.js'

const WAIT_FOR_GO = 'until [ -e go ]; do sleep 0.05; done'

async function runHook(ctx, command) {
  const shell = ctx.get('shell')
  return (await shell.execute(shell.resolve({ command, stdin: '{"hook":1}', env: { HOOK: 'yes' } }))).result()
}

describe('a turn with default settings', () => {
  const dsh = new Dsh({ workspaceName: '工作 space', files: { '子 目录/说明.txt': '你好，世界\n' } })
  let turn, got

  before(async () => {
    const steps = {
      shell: WHICH_SHELL,
      chinese: { command: 'cat 说明.txt; echo 再见 😀 >&2; pwd', workdir: '子 目录' },
      noFolder: { command: 'true', workdir: 'nowhere' },
      habit: `touch habit-ran; ${POWERSHELL_HABIT}`,
      handOff: `touch hand-off-ran; ${HAND_OFF}`,
      strangerBash: 'bash -c "echo hi"',
      data: `echo '$env:HOME' # Get-ChildItem`,
      missing: 'frobnicate',
      ordinaryFailure: 'echo "1 test failed" >&2; exit 1',
      refusedJob: { command: POWERSHELL_HABIT, run_in_background: true },
      jobs: { tool: 'job_list' },
      background: { command: 'frobnicate', run_in_background: true },
      backgroundOutput: jobOutput,
      backgroundAgain: jobOutput,
      promoted: { command: `${WAIT_FOR_GO}; frobnicate`, timeoutMs: 1500 },
      promotedOutput: (results) => {
        writeFiles(dsh.workspace, { go: '' })
        return jobOutput(results)
      },
      manual: { tool: 'skill', input: { name: 'niubash-manual' } },
      refusedByShield: 'umask 077; echo ran',
      hookPastShield: inDsh(runHook, 'umask 077; echo ran'),
      hook: inDsh(runHook, `${WHICH_SHELL}; cat; echo " $HOOK"; ${POWERSHELL_HABIT}; frobnicate; exit 2`),
    }
    turn = await labelledTurn(dsh, steps, { plugins: { controls } })
    got = turn.got
  })

  test('commands run on niu, with Chinese text and spaces intact', () => {
    assert.equal(got.shell.text, 'on-niu\n')
    assert.equal(got.chinese.text, `你好，世界\n${dsh.workspace}/子 目录\n[stderr]\n再见 😀\n`)
  })

  test('a missing working directory is named', () => {
    assert.match(got.noFolder.text, /working directory `.*nowhere` does not exist/)
  })

  test('habits and hand-offs are refused before any part runs', () => {
    for (const label of ['habit', 'handOff', 'strangerBash']) assertRefused(got[label])
    assert.match(got.habit.text, /\$HOME/)
    assert.match(got.strangerBash.text, /niu/)
    assert.ok(!existsSync(join(dsh.workspace, 'habit-ran')) && !existsSync(join(dsh.workspace, 'hand-off-ran')))
    assert.equal(got.data.text, '$env:HOME\n')
  })

  test("a hint ends stderr, before dsh's exit marker", () => {
    assert.match(got.missing.text, /command not found\nNiubash hint \(.*\n\[exit code: 127\]$/)
    assert.equal(got.ordinaryFailure.text, '[stderr]\n1 test failed\n[exit code: 1]')
  })

  test('a background call is refused before a job starts', () => {
    assertRefused(got.refusedJob)
    assert.doesNotMatch(got.jobs.text, /bash-/)
  })

  test('background and promoted jobs get their hint once', () => {
    assert.match(got.promoted.text, /moved to background job/)
    for (const { text } of [got.backgroundOutput, got.promotedOutput]) {
      assert.equal(text.match(/Niubash hint/g).length, 1)
      assert.match(text, /exit code: 127\]$/)
    }
    assert.doesNotMatch(got.backgroundAgain.text, HINT)
  })

  test("a user's hook runs on niu, neither refused nor hinted", () => {
    const { exitCode, stdout, stderr } = JSON.parse(got.hook.text)
    assert.equal(exitCode, 2)
    assert.equal(stdout.text, 'on-niu\n{"hook":1} yes\n:HOME\n')
    assert.doesNotMatch(stderr.text, HINT)
    assertRefused(got.refusedByShield)
    assert.equal(JSON.parse(got.hookPastShield.text).stdout.text, 'ran\n')
  })

  test('the model is taught the same in every request, and can load the manual', () => {
    assert.match(turn.system, /Niubash/)
    assert.doesNotMatch(turn.system, /# Manual of Niubash/)
    assert.match(shellTool(turn).description, /Niubash/)
    for (const request of turn.requests) {
      const { system, tools } = briefing(request)
      assert.deepEqual({ system, tools }, { system: turn.system, tools: turn.tools })
    }
    assert.match(turn.context.join('\n'), /niubash-manual/)
    assert.match(got.manual.text, /Get-ChildItem/)
  })

  test('a sound machine gets no notice, and no file is left', () => {
    assert.deepEqual(notices(turn), [])
    assert.deepEqual(pluginFiles(dsh), [])
  })
})

test("the user's own NIU_ENV works beside the shields, which outlive the deletion of their folder", async () => {
  const dsh = new Dsh({ files: { 'kept/file': '', 'mine.sh': 'greet() { echo hello; }' } })
  const steps = {
    before: 'greet',
    after: () => {
      rmSync(join(dsh.userHome, '.cache'), { recursive: true })
      return 'greet; rm kept; ls kept'
    },
  }
  const { got } = await labelledTurn(dsh, steps, { env: { NIU_ENV: join(dsh.workspace, 'mine.sh') } })
  assert.equal(got.before.text, 'hello\n')
  assert.match(got.after.text, /^hello\nfile\n/)
})

test('the default teaching adds at most 5,000 characters to a request', async () => {
  const size = async (options) => {
    const { system, tools, context } = await new Dsh(options).turn({})
    return [system, JSON.stringify(tools), ...context].join('').length
  }
  const added = (await size({})) - (await size({ plugin: false }))
  assert.ok(added > 500 && added <= 5000, `${added} characters`)
})

test("timeouts, output caps, spill files and cancellation are dsh's own", async () => {
  const dsh = new Dsh()
  const budgets = { timeoutMs: 3000, maxTimeoutMs: 4000, maxOutputBytes: 100, maxSpillBytes: 10_000, graceMs: 200 }
  const patch = [
    { id: 'niubash-executor', config: { ...budgets, cwd: dsh.userHome } },
    { id: 'tool-bash', config: { promoteOnTimeout: false } },
  ]
  const isGone = (file) => !existsSync(`/proc/${readFileSync(join(dsh.workspace, file), 'utf8').trim()}/cwd`)
  const sleeper = (file) => `python3 -c "import os,time; open('${file}','w').write(str(os.getpid())); time.sleep(600)"`
  let spilled
  const steps = {
    timeout: sleeper('timed-out'),
    capped: { command: "trap '' TERM; sleep 600", timeoutMs: 600_000 },
    spill: 'seq 1000',
    tooLargeToSpill: (results) => {
      spilled = readFileSync(/full output: (.*)\]/.exec(results.at(-1).text)[1], 'utf8')
      return 'seq 100000'
    },
    job: { command: sleeper('cancelled'), run_in_background: true },
    started: 'until [ -s cancelled ]; do sleep 0.05; done',
    kill: (results) => ({ tool: 'job_kill', input: { job_id: jobOutput(results).input.job_id } }),
    killed: jobOutput,
    cwd: inDsh(runHook, 'pwd'),
    gone: () => `echo ${isGone('timed-out')} ${isGone('cancelled')}`,
  }
  const { got } = await labelledTurn(dsh, steps, { patch, plugins: { controls } })

  assert.match(got.timeout.text, /\[timed out after 3000ms\]/)
  assert.match(got.capped.text, /\[timed out after 4000ms\]/)
  assert.match(got.spill.text, /^[\d\n]{90,101}\n\[output truncated; full output: \//)
  assert.equal(spilled.trim().split('\n').length, 1000)
  assert.match(got.tooLargeToSpill.text, /full output: \(unavailable\)/)
  assert.match(got.killed.text, /killed/)
  assert.equal(JSON.parse(got.cwd.text).stdout.text, `${dsh.userHome}\n`)
  assert.equal(got.gone.text, 'true true\n')
})
