// What the plugin costs inside the real dsh.
import { Dsh, runTurn, tool } from '../tests/support/index.js'
import { agentCommands } from './commands.js'
import { change, count, duration, median, megabytes } from './timing.js'

const PROJECT = {
  'src/main.js': 'export const answer = 42\n'.repeat(100),
  'env.sh': 'export MODE=test\n',
  'build.sh': 'set -e\nmkdir -p out\ncp src/main.js out/\nrm -f out/main.js\n',
}

/** Commands of the kinds that agents send, each with what must be done beforehand, which is not timed. */
const SPREAD = [
  ['true'],
  ['git --version && ls -a'],
  ["sed -n '10,30p' src/main.js"],
  ['grep -rn answer src | head -20'],
  ["cat src/main.js | sed 's/answer/x/' | wc -l"],
  ['ls src | while read -r f; do wc -l "src/$f"; done'],
  ["mkdir -p out && cat > out/notes <<'END'\ntext\nEND"],
  ['mkdir d && rmdir d'],
  ['touch new', 'rm -f new'],
  ['rm -f old', ': > old'],
  ['cd src && rm -rf cache', 'mkdir -p src/cache/deep'],
  ['rm -f *.tmp', ': > a.tmp'],
  ['cp src/main.js copy.js'],
  ['source env.sh && git --version'],
  ['eval "$(cat env.sh)"'],
  ['niu build.sh'],
]

/** Runs inside dsh. The bare call takes the same path, through the method that our executor overrides. */
async function timeCalls(ctx, { spread, niu, calls }) {
  const { shell } = ctx
  const stock = Object.getPrototypeOf(Object.getPrototypeOf(shell))
  // `dshEnv` marks a call as the model's, which is then checked and hinted.
  const ways = [
    (command) => shell.execute(shell.resolve({ command, dshEnv: {} })),
    (command) => stock.executeArgv.call(shell, stock.resolve.call(shell, { command, dshEnv: {} }), [niu, '-c', command]),
  ]
  await ctx.niubash.machine.ready(AbortSignal.timeout(30_000))
  const samples = spread.map(() => ways.map(() => []))
  for (let call = 0; call < calls; call++) {
    for (const [row, [command, before]] of spread.entries()) {
      for (const index of call % 2 ? [0, 1] : [1, 0]) {
        if (before) await (await ways[1](before)).result()
        const started = performance.now()
        const { exitCode, stderr } = await (await ways[index](command)).result()
        samples[row][index].push(performance.now() - started)
        if (exitCode !== 0) throw new Error(`${command}: ${stderr.text}`)
      }
    }
  }
  return samples
}

export async function* shellCall() {
  const { value } = await new Dsh({ profile: 'sdk', files: PROJECT }).inside(timeCalls, {
    mode: 'danger-full-access',
    inject: ['shell', 'niubash', 'subprocess', 'sandboxPolicy'],
    data: { spread: SPREAD, niu: tool('niu'), calls: 200 },
    timeoutMs: 600_000,
  })
  for (const [row, [command]] of SPREAD.entries()) {
    const [ours, bare] = value[row].map(median)
    yield {
      work: `\`${command.split('\n')[0].replaceAll('|', '\\|')}\` through \`ctx.shell\`, shields on`,
      measured: `${change(ours / bare)}: ${duration(ours)} against ${duration(bare)}`,
      goal: 'within 10% of bare `niu -c`',
      met: ours <= 1.1 * bare,
    }
  }
}

/** Runs inside dsh. */
async function timeRefusals(ctx, commands) {
  await ctx.niubash.machine.ready(AbortSignal.timeout(30_000))
  return Array.from({ length: 300 }, () => {
    const started = performance.now()
    for (const command of commands) {
      try {
        ctx.shell.resolve({ command, dshEnv: {} })
      } catch (error) {
        if (!error.message.startsWith('Nothing ran')) throw error
      }
    }
    return (performance.now() - started) / commands.length
  })
}

export async function* refusal() {
  const { value } = await new Dsh({ profile: 'sdk' }).inside(timeRefusals, {
    mode: 'danger-full-access',
    inject: ['shell', 'niubash'],
    data: agentCommands('powershell'),
  })
  yield { work: 'a refusal through `ctx.shell`', measured: duration(median(value)) }
}

/** Runs inside dsh. Memory is read later, once the probe and a first command are done and garbage is collected. */
async function measureBoot(ctx) {
  const ms = performance.now()
  await ctx.get('niubash')?.machine.ready(AbortSignal.timeout(30_000))
  await (await ctx.shell.execute(ctx.shell.resolve({ command: 'true', dshEnv: {} }))).result()
  process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc')
  process.getBuiltinModule('node:vm').runInNewContext('gc')({ flavor: 'last-resort' })
  await new Promise((resolve) => setTimeout(resolve, 500))
  return { ms, bytes: process.memoryUsage.rss() }
}

export async function* startUp() {
  for (const profile of ['web', 'sdk']) yield* startUpOf(profile)
}

async function* startUpOf(profile) {
  const installations = [new Dsh({ profile }), new Dsh({ profile, plugin: false })]
  const boots = installations.map(() => [])
  for (let pass = 0; pass <= 15; pass++) {
    for (const [index, dsh] of installations.entries()) {
      const { value } = await dsh.inside(measureBoot, { mode: 'danger-full-access', inject: ['shell'] })
      // The first boot fills dsh's caches.
      if (pass > 0) boots[index].push(value)
    }
  }
  const [ms, stockMs] = boots.map((samples) => median(samples.map((boot) => boot.ms)))
  yield {
    work: `dsh's start-up, ${profile} profile`,
    measured: `${change(ms / stockMs)}: ${duration(ms)} against ${duration(stockMs)}`,
    goal: 'at most 5% longer',
    met: ms <= 1.05 * stockMs,
  }
  const [bytes, stockBytes] = boots.map((samples) => median(samples.map((boot) => boot.bytes)))
  yield {
    work: `dsh's resident memory, ${profile} profile`,
    measured: `${megabytes(bytes)} against ${megabytes(stockBytes)}`,
    goal: 'at most 20 MB more',
    met: bytes - stockBytes <= 20e6,
  }
}

export async function* promptSize() {
  const characters = async (options) => {
    const { system, tools, context } = await runTurn(options)
    return system.length + JSON.stringify(tools).length + context.join('').length
  }
  const stock = await characters({ plugin: false })
  const ours = (await characters({})) - stock
  // The original's package is for an older dsh, but its teaching row loads on its own.
  const teaching = `export * from ${JSON.stringify(import.meta.resolve('original-plugin/teaching'))}`
  const original = (await characters({ plugin: false, plugins: { teaching } })) - stock
  yield {
    work: 'characters added to each request',
    measured: `${count(ours)} against ${count(original)}`,
    goal: "at most 5,000, and a quarter of the original's",
    met: ours <= Math.min(5000, original / 4),
  }
}
