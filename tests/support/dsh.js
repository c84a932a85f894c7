// A scratch installation of the real dsh, and turns in it with a scripted model.
import { existsSync, mkdirSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { briefing, startModel } from './model.js'
import { copyIntoProfile } from './package.js'
import { startProcess } from './process.js'
import { acpTurn, sdkTurn } from './rpc.js'
import { scratchFolder, writeFiles } from './scratch.js'
import { root, tool } from './tools.js'

const TASK = 'Run the scripted steps.'
const WEB_ARGUMENTS = ['--port', '0', '--no-open']
const rpcTurns = { acp: acpTurn, sdk: sdkTurn, 'sdk-minimal': sdkTurn }

/** How dsh runs on this machine. windows.js has the counterpart for the Windows tests. */
const nativeHost = {
  spell: (path) => path,
  launch({ niu, userHome }) {
    const folders = [niu && dirname(tool('niu')), dirname(tool('pnpm')), process.env.PATH]
    return { argv: [tool('dsh')], env: { HOME: userHome, PATH: folders.filter(Boolean).join(delimiter) } }
  },
}

/** One turn in a new installation. Takes the options of `new Dsh` and of `turn`. */
export async function runTurn(options) {
  const dsh = new Dsh(options)
  return { ...(await dsh.turn(options)), workspace: dsh.workspace }
}

/**
 * Every method that starts dsh takes these options:
 * - `mode`: `read-only`, `workspace-write` (the default) or `danger-full-access`;
 * - `patch`: patch rows, as objects or as YAML text;
 * - `plugins`: `{ id: moduleSource }`, loaded as rows of their own;
 * - `windowsRows`: enable and disable dsh's rows as on Windows;
 * - `niu: false`: leave niu off PATH;
 * - `env`, `timeoutMs`.
 */
export class Dsh {
  #fileCount = 0

  /** `plugin` is the folder of the package to install, or false. `files` are written into the workspace. */
  constructor({
    profile = 'headless',
    plugin = root,
    folderName = '',
    workspaceName = 'workspace',
    files = {},
    host = nativeHost,
  } = {}) {
    this.host = host
    this.profile = profile
    this.folder = join(scratchFolder(host.scratchParent), folderName)
    this.home = join(this.folder, 'dsh-home')
    this.userHome = join(this.folder, 'user')
    this.profileFolder = join(this.home, 'profiles', profile)
    this.workspace = join(this.folder, workspaceName)
    for (const folder of [this.home, this.userHome, this.workspace]) mkdirSync(folder, { recursive: true })
    writeFiles(this.workspace, files)
    if (plugin) this.add(plugin)
  }

  /** Installs the bundle in `packageFolder` without pnpm. */
  add(packageFolder) {
    copyIntoProfile(this.profileFolder, this.profile, packageFolder)
  }

  /** `dsh plugin --profile P …args`. */
  plugin(...args) {
    return this.#spawn(['plugin', '--profile', this.profile, ...args], {}).finished
  }

  async dumpConfig() {
    const { stdout, stderr, exitCode } = await (await this.start(['--dump-config'])).finished
    if (exitCode !== 0) throw new Error(`--dump-config failed\n${stderr}`)
    return stdout
  }

  /** Boots the profile with `args`, and returns what `startProcess` does. `options.model` is from `startModel`. */
  async start(args, options = {}) {
    const { patch = [], plugins = {}, windowsRows } = options
    const rows = Object.entries(plugins).map(([id, source]) => ({ id, name: `./${this.#write('mjs', source)}` }))
    const patches = [
      windowsRows ? asOnWindows(await this.dumpConfig()) : [],
      patch,
      rows.length > 0 ? [{ insert: rows }] : [],
    ].filter((each) => each.length > 0)
    const files = patches.map((each) => this.#write('yml', typeof each === 'string' ? each : JSON.stringify(each)))
    const patchArguments = files.flatMap((file) => ['--patch', this.host.spell(join(this.folder, file))])
    return this.#spawn(['--profile', this.profile, ...patchArguments, ...args], options)
  }

  /**
   * Runs `steps` (see `startModel`) as one turn, and fails unless dsh asked for all of them. On the web profile,
   * `preset` picks the preset and the `slash` lines run first. Returns what the model saw (`system`, `tools`,
   * `context`, `results`, `requests`), the `slash` outcomes and dsh's `stdout`, `stderr` and `exitCode`.
   */
  async turn({ steps = [], preset, slash = [], ...rest }) {
    const model = await startModel(steps)
    const ended = await this.#drive({ ...rest, model }, { preset, slash }).finally(model.close)
    const { requests, results, strayRequests, errors, script } = model
    if (errors.length > 0) throw errors[0]
    if (ended.timedOut || requests.length === 0 || script.length > 0) {
      const seen = JSON.stringify(results, null, 2)
      throw new Error(
        `the turn broke off (exit ${ended.exitCode}, timed out: ${ended.timedOut})\n${ended.stderr}\n${seen}`,
      )
    }
    return { ...ended, ...briefing(requests[0]), requests, results, strayRequests }
  }

  /**
   * Runs `async (ctx, data) => value` inside dsh once it has booted, and returns the JSON `value` with dsh's output.
   * The function travels as source text, so it sees only its arguments. `inject` lists the services that it uses.
   * Not for the headless profile, which ends by itself.
   */
  async inside(probe, { data, inject = [], ...options } = {}) {
    const report = join(this.folder, `${this.#fileCount++}.json`)
    const source = probePlugin(probe, data, inject, this.host.spell(report))
    const [args, keepStdin] = this.profile === 'web' ? [WEB_ARGUMENTS, false] : [[], true]
    const dsh = await this.start(args, { ...options, keepStdin, plugins: { ...options.plugins, 'test-probe': source } })
    const ended = await dsh.finished
    const { value, error } = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')) : { error: 'it never ended' }
    if (error) throw new Error(`the probe failed: ${error}\n${ended.stderr}`)
    return { ...ended, value }
  }

  async #drive(options, session) {
    const cwd = this.host.spell(this.workspace)
    if (this.profile === 'web') {
      const inject = ['sessionController', 'agents', 'commands']
      const { value, ...ended } = await this.inside(webTurn, {
        ...options,
        inject,
        data: { ...session, cwd, text: TASK },
      })
      return { ...ended, slash: value }
    }
    if (this.profile === 'headless') return (await this.start([TASK], options)).finished
    const dsh = await this.start([], { ...options, keepStdin: true })
    await rpcTurns[this.profile](dsh, cwd, TASK).finally(dsh.stop)
    return dsh.finished
  }

  #spawn(args, { model, mode = 'workspace-write', niu = true, env, keepStdin, timeoutMs }) {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(DSH_|DEEPSEEK_|NIU_|NODE_|BASH_ENV|PATH$)/i.test(name),
    )
    const launch = this.host.launch({ niu, userHome: this.userHome })
    const environment = {
      ...Object.fromEntries(inherited),
      ...offline(model?.url ?? 'http://127.0.0.1:0'),
      ...launch.env,
      DSH_HOME: this.host.spell(this.home),
      DSH_PERMISSION_MODE: mode,
      ...env,
    }
    const { throughFiles } = this.host
    const options = { cwd: this.workspace, env: environment, keepStdin, throughFiles, timeoutMs }
    return startProcess([...launch.argv, ...args], options)
  }

  #write(extension, content) {
    const name = `${this.#fileCount++}.${extension}`
    writeFiles(this.folder, { [name]: content })
    return name
  }
}

/** Sends every request that dsh could make to `url`. Without a model that is port 0, where nothing can listen. */
function offline(url) {
  const proxies = ['http_proxy', 'https_proxy', 'all_proxy'].flatMap((name) => [name, name.toUpperCase()])
  const names = ['DEEPSEEK_BASE_URL', 'DEEPSEEK_SEARCH_BASE_URL', 'DSH_TELEMETRY_OTLP_URL', ...proxies]
  return {
    ...Object.fromEntries(names.map((name) => [name, url])),
    no_proxy: '127.0.0.1,localhost',
    NO_PROXY: '127.0.0.1,localhost',
    DEEPSEEK_API_KEY: 'scripted',
    DSH_TELEMETRY_DISABLED: '1',
  }
}

/** A patch that repeats each row of a dumped config that asks for the platform, with Windows' answer. */
function asOnWindows(config) {
  const question = /!!js process\.platform ([=!])== 'win32'$/gm
  const rows = config.replaceAll(/^#.*\n/gm, '').split(/^(?=- id: )/m)
  const asking = rows.filter((row) => row.search(question) >= 0)
  return asking.join('').replaceAll(question, (_, operator) => String(operator === '='))
}

function probePlugin(probe, data, inject, report) {
  return `
    import { writeFileSync } from 'node:fs';
    export const inject = ${JSON.stringify(['loader', ...inject])};
    export function apply(ctx) {
      Promise.resolve()
        .then(() => ctx.loader.await())
        .then(() => (${probe})(ctx, ${JSON.stringify(data)}))
        .then((value) => ({ value }), (error) => ({ error: String(error?.stack ?? error) }))
        .then((outcome) => {
          writeFileSync(${JSON.stringify(report)}, JSON.stringify(outcome));
          ctx.get('appExit')(0);
          process.stdin.destroy();
        });
    }`
}

async function webTurn(ctx, { cwd, preset, slash, text }) {
  const { signal } = new AbortController()
  const { sessionId } = await ctx.sessionController.create({ cwd, ...(preset && { agentPreset: preset }) })
  const agent = ctx.agents.get(sessionId)
  const outcomes = []
  for (const line of slash) outcomes.push((await ctx.commands.execute(agent, line, [], signal))?.result ?? null)
  const content = [{ type: 'text', text }]
  await ctx.sessionController.prompt({ sessionId, requestId: 'scripted', mode: 'queue', content }, signal)
  await agent.whenIdle()
  return outcomes
}
