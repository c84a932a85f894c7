import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from './scratch.js'

const GRACE_MS = 10_000

/**
 * Starts a program and gathers its output. `finished` gives `{ exitCode, stdout, stderr, timedOut, ms }`.
 * `throughFiles` is for Wine, where Node cannot write to a Unix pipe.
 */
export function startProcess([program, ...args], { cwd, env, keepStdin, throughFiles, timeoutMs = 180_000 }) {
  const startedAt = performance.now()
  const logs = throughFiles ? ['stdout', 'stderr'].map((name) => join(scratchFolder(), name)) : []
  const descriptors = logs.map((log) => openSync(log, 'w'))
  const stdio = [keepStdin ? 'pipe' : 'ignore', ...(throughFiles ? descriptors : ['pipe', 'pipe'])]
  const child = spawn(program, args, { cwd, env, stdio })
  for (const descriptor of descriptors) closeSync(descriptor)

  const output = { stdout: '', stderr: '', timedOut: false }
  for (const name of ['stdout', 'stderr']) child[name]?.setEncoding('utf8').on('data', (text) => (output[name] += text))

  const deadline = setTimeout(() => {
    output.timedOut = true
    stop()
  }, timeoutMs).unref()

  const finished = once(child, 'close').then(([exitCode]) => {
    clearTimeout(deadline)
    if (throughFiles) [output.stdout, output.stderr] = logs.map((log) => readFileSync(log, 'utf8'))
    return { ...output, exitCode, ms: performance.now() - startedAt }
  })

  function stop() {
    child.kill()
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS).unref()
    return finished
  }

  /** The first match of `pattern` in the output, once there is one. */
  function waitFor(pattern) {
    return new Promise((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(output.stdout) ?? pattern.exec(output.stderr)
        if (match) resolve(match)
      }
      child.stdout.on('data', look)
      child.stderr.on('data', look)
      finished.then(() => reject(new Error(`${program} ended without printing ${pattern}\n${output.stderr}`)), reject)
      look()
    })
  }

  return { child, finished, stop, waitFor }
}
