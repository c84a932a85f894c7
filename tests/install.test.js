// The three sources that `dsh plugin add` takes. None may need Rust, a build step or the network.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { Dsh, pack, root, scratchFolder } from './support/index.js'

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8' })

/** What a clone of the working tree would hold. */
function checkout() {
  const folder = join(scratchFolder(), 'my 插件')
  const files = git(root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0').filter(Boolean)
  for (const file of [...files, 'plugin/generated']) {
    if (existsSync(join(root, file))) cpSync(join(root, file), join(folder, file), { recursive: true })
  }
  return folder
}

function gitUrl() {
  const folder = scratchFolder()
  cpSync(checkout(), folder, { recursive: true })
  git(folder, 'init', '--quiet')
  git(folder, 'add', '--all')
  git(folder, '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '--message', 'test')
  return `git+${pathToFileURL(folder)}`
}

for (const [kind, source] of Object.entries({ 'a git URL': gitUrl, 'a tarball': pack, 'a folder': checkout })) {
  test(`installs into the web profile from ${kind}`, async () => {
    const dsh = new Dsh({ profile: 'web', plugin: false })
    const added = await dsh.plugin('add', source())
    assert.equal(added.exitCode, 0, added.stdout + added.stderr)
    assert.doesNotMatch(added.stdout + added.stderr, /\bwarn/i)
    assert.ok(!existsSync(join(dsh.profileFolder, 'node_modules', 'typescript')), 'development dependencies stay out')

    const config = await dsh.dumpConfig()
    assert.match(config, /- id: niubash-executor\n +name: '?dsh-niubash-only\/executor/)
    assert.match(config, /- id: niubash-teaching\n +name: '?dsh-niubash-only\/teaching/)

    const { results, system, strayRequests } = await dsh.turn({
      mode: 'danger-full-access',
      steps: ['echo "$0 says 你好"', 'touch ran; echo $env:PATH'],
    })
    assert.equal(results[0].text, 'niu says 你好\n')
    assert.ok(results[1].isError, results[1].text)
    assert.ok(!existsSync(join(dsh.workspace, 'ran')))
    assert.match(system, /Niubash/)
    assert.deepEqual(strayRequests, [])
  })
}

test('replaces the original plugin in place', async () => {
  const dsh = new Dsh({ profile: 'web', plugin: false })
  // It was published for an older dsh.
  await dsh.plugin('allow-version', 'dsh-niubash-only@0.1.0', '--dsh-version', '0.2.1-rc.2', '--accept-risk')
  const original = await dsh.plugin('add', join(root, 'node_modules', 'original-plugin'))
  assert.equal(original.exitCode, 0, original.stdout + original.stderr)

  const added = await dsh.plugin('add', pack())
  assert.equal(added.exitCode, 0, added.stdout + added.stderr)
  assert.equal((await dsh.dumpConfig()).match(/- id: niubash-executor\n/g).length, 1)
  const { results } = await dsh.turn({ mode: 'danger-full-access', steps: ['echo "$env:PATH"'] })
  assert.match(results[0].text, /Send this instead:\necho "\$PATH"/)
})

test('the tarball holds the module and nothing of the development tree', () => {
  const entries = execFileSync('tar', ['-tzf', pack()], { encoding: 'utf8' }).trim().split(/\r?\n/)
  assert.ok(entries.includes('package/plugin/generated/core_bg.wasm'))
  assert.deepEqual(
    entries.filter((entry) => /^package\/(crates|tests|xtask|bench|fuzz|target|node_modules)\//.test(entry)),
    [],
  )
})
