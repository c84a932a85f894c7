// Runs the core's probe through dsh, so that it sees the environment and the sandbox that commands will.
import { mkdir, mkdtemp } from 'node:fs/promises'
import { join } from 'node:path'
import { removeFolder } from './folder.js'

/** @import { Context, Policy } from '../dsh/types.js' */
/** @import { Output, ProbeRun } from '../generated/core.js' */

const MAX_OUTPUT = { maxBytes: 4 << 20 }
const GRACE_MS = 200

/**
 * @param {Context} ctx
 * @param {ProbeRun} run
 * @param {Policy} policy its workspace is where the run starts
 * @param {AbortSignal} signal
 * @returns {Promise<Output>}
 */
async function collect(ctx, { argv, env, confined }, policy, signal) {
  try {
    const child = ctx.subprocess.spawn({
      argv: confined ? (await ctx.sandbox.confine(argv, policy, signal)).argv : argv,
      cwd: policy.workspaceRoot,
      env: Object.fromEntries(env),
      stdio: { stdin: 'ignore', stdout: MAX_OUTPUT, stderr: MAX_OUTPUT },
      graceMs: GRACE_MS,
      signal,
    })
    await child.done
    return { stdout: child.collected.stdout.readFrom(0).text, stderr: child.collected.stderr.readFrom(0).text }
  } catch (error) {
    return { stdout: '', stderr: error instanceof Error ? error.message : String(error) }
  }
}

/**
 * @param {Context} ctx
 * @param {import('./installation.js').Installation} installation
 * @param {AbortSignal} disposed
 */
export async function probe(ctx, installation, disposed) {
  disposed.throwIfAborted()
  const { folder, config } = installation.facts
  const policy = ctx.sandboxPolicy.resolve({})
  const runs = installation.use((core) => core.probeRuns(policy.mode))
  await mkdir(folder, { recursive: true, mode: 0o700 })
  // Not the user's workspace: on Windows, confining a command changes its workspace's access rights.
  const workspaceRoot = await mkdtemp(join(folder, 'probe-'))
  const timeout = new AbortController()
  const timer = setTimeout(() => timeout.abort(), config.verifyTimeoutMs)
  const signal = AbortSignal.any([disposed, timeout.signal])
  const outputs = await Promise.all(runs.map((run) => collect(ctx, run, { ...policy, workspaceRoot }, signal)))
  clearTimeout(timer)
  await removeFolder(workspaceRoot)
  return { profile: installation.use((core) => core.readProbe(policy.mode, outputs)), timedOut: timeout.signal.aborted }
}
