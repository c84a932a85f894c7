// Commands reach niu.exe whole, and Niubash's own faults do not reach the user.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { WindowsDsh } from '../support/windows.js'

const raw = String.raw

/** Runs each case's command in one turn, then each case's assertions as a test of its own. */
async function runCases(t, dsh, cases) {
  const { results } = await dsh.turn({ steps: Object.values(cases).map(([command]) => command) })
  for (const [index, [name, [, expected]]] of Object.entries(cases).entries()) {
    const { text } = results[index]
    await t.test(name, () => (typeof expected === 'string' ? assert.equal(text, expected) : expected(text)))
  }
}

test('quotes and backslashes survive the command line', (t) =>
  runCases(t, new WindowsDsh(), {
    'double quotes': [raw`printf '[%s]' "a b" 'say "hi"' "say \"hi\"" ""`, '[a b][say "hi"][say "hi"][]'],
    'backslashes before quotes': [raw`printf '[%s]' 'a\' 'b\\"' "c\\" '\\srv\x'`, raw`[a\][b\\"][c\][\\srv\x]`],
    'a backslash at the very end': [raw`printf '[%s]' a\\`, raw`[a\]`],
    'quoted Windows paths': [raw`printf '[%s]' "C:\Program Files\x" 'D:\a\n'`, raw`[C:\Program Files\x][D:\a\n]`],
    "CMD's special characters": [`printf '[%s]' '%PATH%' '^&|<>' '!x!'`, '[%PATH%][^&|<>][!x!]'],
    'tabs, line breaks, Chinese and emoji': [`printf '[%s]' 'a\tb' '一\n二' 🐂`, '[a\tb][一\n二][🐂]'],
    'on to a native program': [raw`printf.exe '[%s]' 'a "b" c' 'd e\' ''`, raw`[a "b" c][d e\][]`],
  }))

test('the shields hold', (t) => {
  const files = { 'full/file': '', precious: '', 'script.sh': 'rm full\n', 'gone/file': '' }
  files['bin/outer.sh'] = 'printf "a\\nb\\n" | while read -r l; do ls full; done; ./script.sh\n'
  const dsh = new WindowsDsh({ files })
  const path = (name) => join(dsh.workspace, name)
  const fails = (text) => assert.match(text, /\[exit code: [1-9]\d*\]$/)
  const failsAndKeeps = (name) => (text) => {
    assert.ok(existsSync(path(name)), `${name} was deleted`)
    fails(text)
  }
  return runCases(t, dsh, {
    'rm keeps a folder without -r': ['rm full', failsAndKeeps('full/file')],
    'so does command rm': ['command rm full', failsAndKeeps('full/file')],
    'so does a script': ['./script.sh', failsAndKeeps('full/file')],
    'so does a script in a script, whose loop sees every line': [
      './bin/outer.sh',
      (text) => {
        assert.match(text, /^file\nfile\n/)
        failsAndKeeps('full/file')(text)
      },
    ],
    'so does a nested niu': ["niu -c 'rm full'", failsAndKeeps('full/file')],
    'rm minds an unknown flag': ['rm --no-such-flag precious', failsAndKeeps('precious')],
    'rm -r still removes': ['rm -r gone && echo removed; [ -e gone ] || echo gone', 'removed\ngone\n'],
    'rmdir reports a full folder': ['rmdir full', failsAndKeeps('full/file')],
    'mkdir reports an existing folder': ['mkdir full', fails],
    'a here-doc keeps its backslashes': [
      `cat > settings.ini <<'EOF'\n${raw`dir=C:\tools\bin`}\nEOF`,
      (text) => assert.equal(readFileSync(path('settings.ini'), 'utf8'), raw`dir=C:\tools\bin` + '\n', text),
    ],
    'a path after a comment with an apostrophe': [`# it's here\n${raw`echo C:\Users\me`}`, raw`C:\Users\me` + '\n'],
    'an apostrophe beside a substitution, in a pipeline': [`printf.exe %s "it's $(echo so)" | tr a-z A-Z`, "IT'S SO"],
  })
})

test('a command of 100 KB runs whole, keeps its input and leaves no file', async () => {
  const dsh = new WindowsDsh({ profile: 'web' })
  const text = `${raw`"a" C:\dir\file 'b' 中文`.padEnd(95, '.')}\n`.repeat(1000)
  const command = `cat > big.txt <<'EOF'\n${text}EOF\nread -r line; echo "$0 read $line"; exit 3`
  const { value } = await dsh.inside(
    async (ctx, request) => (await ctx.shell.execute(ctx.shell.resolve(request))).result(),
    { inject: ['shell'], data: { command, stdin: 'this\n', dshEnv: {} } },
  )
  assert.deepEqual([value.stdout.text, value.stderr.text, value.exitCode], ['niu read this\n', '', 3])
  assert.ok(readFileSync(join(dsh.workspace, 'big.txt'), 'utf8') === text, 'the file differs from the here-doc')
  assert.deepEqual(readdirSync(dsh.workspace), ['big.txt'])
})

test('a timeout kills the grandchild', async () => {
  const { value } = await new WindowsDsh({ profile: 'web' }).inside(
    async (ctx) => {
      const { statSync } = await import('node:fs')
      const { setTimeout } = await import('node:timers/promises')
      const command = "niu -c 'for ((i = 0; i < 300; i++)); do echo >> pulse; sleep 0.1; done'; echo ended"
      const running = await ctx.shell.execute(ctx.shell.resolve({ command, timeoutMs: 6000, dshEnv: {} }))
      const { timedOut } = await running.result()
      const atEnd = statSync('pulse').size
      await setTimeout(2000)
      return { timedOut, atEnd, later: statSync('pulse').size }
    },
    { inject: ['shell'] },
  )
  assert.ok(value.timedOut)
  assert.ok(value.atEnd > 0)
  assert.equal(value.later, value.atEnd)
})
