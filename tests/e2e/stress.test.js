import assert from 'node:assert/strict'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { Dsh, scratchFolder } from '../support/index.js'
import {
  controls,
  executor,
  inDsh,
  labelledTurn,
  needsSandbox,
  pluginFiles,
  processesWith,
  wrappedNiu,
} from './common.js'

const CALLS = 200
const KINDS = ['echo', 'hinted', 'refused', 'cancelled', 'long']

/** dsh runs a model's shell calls one by one, so the load goes to its tool runtime directly. */
async function stress(ctx, { calls, kinds, niu }, agent) {
  const { existsSync, renameSync } = await import('node:fs')
  const { setTimeout: sleep } = await import('node:timers/promises')
  const commands = {
    echo: (id) => `echo out-${id}; echo err-${id} >&2`,
    hinted: (id) => `echo out-${id}; missing-${id}`,
    refused: (id) => `echo $env:NAME_${id}`,
    cancelled: (id) => `touch started-${id}; sleep 600`,
    long: (id) => `: '${'x'.repeat(200_000)}'; echo out-${id}`,
  }
  const results = []

  async function call(id) {
    const kind = kinds[id % kinds.length]
    const cancel = new AbortController()
    const request = { name: 'bash', arguments: { description: 'Load', command: commands[kind](id) } }
    const running = ctx.tools.execute({ ...request, callId: `load-${id}`, agent, signal: cancel.signal })
    // Half are cancelled at once, and half when their process is running.
    if (kind === 'cancelled') {
      while (id % 2 && !existsSync(`started-${id}`) && !(await Promise.race([running, sleep(20)])));
      cancel.abort()
    }
    const { content, isError } = await running
    results[id] = { kind, isError, text: content[0].text }
  }

  let next = 0
  const worker = async () => {
    while (next < calls) {
      const id = next++
      if (id === 90) renameSync(niu, `${niu}.away`)
      if (id === 110) renameSync(`${niu}.away`, niu)
      await call(id)
    }
  }
  await Promise.all(Array.from({ length: 20 }, worker))
  return results
}

test(
  '200 calls, 20 at a time, with cancellations, niu removed and restored, and a probe that hangs',
  needsSandbox,
  async () => {
    const dsh = new Dsh()
    const temp = scratchFolder()
    const niu = wrappedNiu('[ "$1" = --version ] && sleep 600')
    const steps = {
      load: inDsh(stress, { calls: CALLS, kinds: KINDS, niu }),
      jobs: { tool: 'job_list' },
    }
    const turn = await labelledTurn(dsh, steps, {
      mode: 'workspace-write',
      patch: [executor({ niuPath: niu, verifyTimeoutMs: 5000 }), { id: 'spill-policy', disabled: true }],
      env: { PATH: '/usr/bin:/bin', TMPDIR: temp },
      plugins: { controls },
      timeoutMs: 600_000,
    })

    const results = JSON.parse(turn.got.load.text)
    const expected = {
      echo: (id) => `^out-${id}\n\\[stderr\\]\nerr-${id}\n$`,
      hinted: (id) =>
        `^out-${id}\n\\[stderr\\]\n.*missing-${id}: .*\nNiubash hint .*missing-${id}\\b.*\n\\[exit code: 127\\]$`,
      refused: (id) => `^Error: [^]*NAME_${id}\\b`,
      cancelled: () => '^Error: .*abort',
      long: (id) => `^out-${id}\n$`,
    }
    const withoutNiu = []
    assert.equal(results.length, CALLS)
    for (const [id, { kind, text }] of results.entries()) {
      for (const [, other] of text.matchAll(/(?:out-|err-|missing-|NAME_)(\d+)/g)) assert.equal(Number(other), id, text)
      if (new RegExp(expected[kind](id)).test(text)) continue
      // The call found no niu, or lost it between being admitted and starting.
      assert.match(text, /was not found|could not start|cannot open .*niu/, `call ${id}`)
      withoutNiu.push(id)
    }
    assert.ok(withoutNiu.length > 0 && withoutNiu.every((id) => id < 110), `calls without niu: ${withoutNiu}`)

    assert.equal(turn.exitCode, 0)
    assert.doesNotMatch(turn.got.jobs.text, /bash-/)
    assert.deepEqual(processesWith(dsh.userHome), [])
    assert.deepEqual(pluginFiles(dsh), [])
    assert.deepEqual(
      readdirSync(temp).filter((name) => /niu/i.test(name)),
      [],
    )
    assert.deepEqual(
      readdirSync(join(dsh.workspace)).filter((name) => !name.startsWith('started-')),
      [],
    )
  },
)
