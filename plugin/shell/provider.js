// `ctx.shell`: dsh's own executor, starting niu where it would start bash.
import { readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { SandboxBashExecutor } from '@deepseek-ai/dsh-bash-sandbox'
import { liveCore, texts } from '../core/instance.js'
import { isRunnerFailure, withWaysOn } from '../dsh/sandbox.js'
import { appendToStderr, decorateResult, isFromModel, replaceBash } from '../dsh/seam.js'

/** @import { Context, LiveConfig, Prepare, ShellHandle, ShellRequest, ShellSpec } from '../dsh/types.js' */
/** @import { Installation } from './installation.js' */
/** @import { Launch } from '../generated/core.js' */
/** @typedef {Launch & { installation: Installation, command: string }} Plan how one command starts on one niu */
/** @typedef {ShellSpec & { note?: string, plan?: Plan }} NiuSpec */

// Otherwise the override below would go unused, and commands would run on another shell.
if (typeof SandboxBashExecutor.prototype.executeArgv !== 'function') throw new Error(texts.unfamiliarDsh)

/** @param {string} path */
function isFolder(path) {
  try {
    return statSync(path).isDirectory()
  } catch {
    return false
  }
}

/**
 * @param {string} path
 * @param {number} maxBytes
 */
function readSmallFile(path, maxBytes) {
  try {
    const file = statSync(path)
    return file.isFile() && file.size <= maxBytes ? readFileSync(path, 'utf8') : undefined
  } catch {
    return undefined
  }
}

/**
 * Left to dsh, a missing folder is reported as a missing program.
 * @param {Installation} installation
 * @param {string} workdir
 */
function usableWorkdir(installation, workdir) {
  if (isFolder(workdir)) return workdir
  const native = installation.use((core) => core.nativeWorkdir(workdir))
  if (native !== undefined && isFolder(native)) return native
  throw new Error(liveCore().missingWorkdir(workdir))
}

/**
 * A hook that a shield would refuse runs unshielded: dsh takes a refused hook as one that lets everything pass.
 * @param {Installation} installation
 * @param {NiuSpec} spec
 * @returns {Plan}
 */
function planFor(installation, spec) {
  const { command, plan, workdir } = spec
  if (plan?.installation === installation && plan.command === command) return plan
  try {
    installation.prepare()
    const launch = installation.use((core) =>
      core.launch(command, (path, maxBytes) => readSmallFile(resolve(workdir, path), maxBytes)),
    )
    return { ...launch, installation, command }
  } catch (error) {
    if (isFromModel(spec)) throw error
    return { argv: installation.use((core) => core.plainArgv(command)), env: [], installation, command }
  }
}

/**
 * @param {Installation} installation
 * @param {NiuSpec} spec
 * @param {ShellHandle} handle of a process that has ended
 */
function closingLines(installation, { command, note, sandboxPolicy }, handle) {
  if (handle.sandbox?.runnerFailed) return [liveCore().cannotConfine()]
  if (handle.status !== 'completed') return [note]
  const { stdout, stderr } = handle.observed
  const outcome = { command, stdout: stdout.readFrom(0).text, stderr: stderr.readFrom(0).text }
  return [note, installation.hint({ ...outcome, exitCode: handle.exitCode }, sandboxPolicy)]
}

// dsh hands services out behind a proxy, through which #private members cannot be reached.
export class NiubashExecutor extends SandboxBashExecutor {
  /**
   * @param {Context} ctx
   * @param {LiveConfig} config
   * @param {import('./machine.js').Machine} machine
   */
  constructor(ctx, config, machine) {
    super(ctx, config)
    this.machine = machine
  }

  /**
   * What is thrown here reaches the model before a background job is announced.
   * @override
   * @param {ShellRequest} request
   * @returns {NiuSpec}
   */
  resolve(request) {
    const spec = super.resolve(request)
    if (!isFromModel(spec)) return spec
    const { installation, note } = this.machine.admit(spec.command)
    const workdir = usableWorkdir(installation, spec.workdir)
    const plan = planFor(installation, { ...spec, workdir })
    return { ...spec, note, plan, workdir, sandboxPolicy: installation.policy(spec.sandboxPolicy) }
  }

  /**
   * @override
   * @param {NiuSpec} resolved
   */
  async execute(resolved) {
    const installation = this.machine.current()
    const plan = planFor(installation, resolved)
    /** @type {NiuSpec} */
    const spec = {
      ...resolved,
      plan,
      env: { ...resolved.env, ...Object.fromEntries(plan.env) },
      sandboxPolicy: installation.policy(resolved.sandboxPolicy),
    }
    const handle = await super.execute(spec)
    decorateResult(handle, (result) =>
      result.catch((error) => Promise.reject(isRunnerFailure(error) ? withWaysOn(error) : error)),
    )
    if (isFromModel(spec)) appendToStderr(handle, () => closingLines(installation, spec, handle))
    return handle
  }

  /**
   * @override
   * @param {NiuSpec} spec
   * @param {string[] | Prepare} argv
   * @param {(handle: ShellHandle) => void} [onStarted]
   */
  executeArgv(spec, argv, onStarted) {
    const onNiu = (/** @type {string[]} */ stock) => replaceBash(stock, spec.command, spec.plan?.argv)
    if (Array.isArray(argv)) return super.executeArgv(spec, onNiu(argv), onStarted)
    /** @type {Prepare} */
    const confine = (signal) =>
      argv(signal).then(onNiu, (error) => Promise.reject(signal.aborted ? error : withWaysOn(error)))
    return super.executeArgv(spec, confine, onStarted)
  }
}
