// The Plugins page of the real dsh in Chromium, beside one conversation that stays open throughout.
import assert from 'node:assert/strict'
import { cpSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { chromium } from 'playwright-core'
import { Dsh, needs, onPath, root, startModel, tool } from './support/index.js'

const conversation = (cwd) => `
  export const inject = ['loader', 'sessionController']
  export function apply(ctx) {
    Promise.resolve().then(() => ctx.loader.await()).then(async () => {
      const { sessionId } = await ctx.sessionController.create({ cwd: ${JSON.stringify(cwd)} })
      const message = { sessionId, requestId: 'scripted', mode: 'queue', content: [{ type: 'text', text: 'Begin.' }] }
      await ctx.sessionController.prompt(message, new AbortController().signal)
    })
  }`

/** A model that waits to be told each command. `call` gives the result as the model reads it. */
async function startPuppet() {
  let command = Promise.withResolvers()
  let result
  const step = async (results) => {
    result?.resolve(results.at(-1))
    const next = await command.promise
    command = Promise.withResolvers()
    model.script.push(step)
    return next
  }
  const model = await startModel([step])
  const call = (text) => {
    const answer = Promise.withResolvers()
    command.resolve(text)
    command.promise.then(() => (result = answer))
    return answer.promise
  }
  return { model, call }
}

describe('the settings page', { ...needs('chromium'), ...needs('bwrap', 'bubblewrap'), timeout: 600_000 }, () => {
  const pageErrors = []
  let dsh, web, url, browser, page, puppet

  async function open(locale, { plugins, title }) {
    const opened = await browser.newPage({ locale })
    opened.setDefaultTimeout(60_000)
    opened.on('pageerror', (error) => pageErrors.push(error))
    await opened.addLocatorHandler(opened.getByRole('button', { name: /^(Continue|继续)$/ }), (notice) => notice.click())
    await opened.goto(url)
    await opened.getByRole('button', { name: plugins, exact: true }).click()
    await opened.getByText(title, { exact: true }).first().click()
    return opened
  }

  const openInEnglish = () => open('en-US', { plugins: 'Plugins', title: 'Niubash Only' })
  const field = (name) => page.getByRole('textbox', { name })
  const toggle = (name) => page.getByRole('switch', { name })
  const saveButton = () => page.getByRole('button', { name: 'Save', exact: true })

  async function save() {
    const checkedAgain = page.waitForResponse('**/api/niubash.doctor')
    await saveButton().click()
    await checkedAgain
  }

  before(async () => {
    dsh = new Dsh({ profile: 'web' })
    puppet = await startPuppet()
    web = await dsh.start(['--port', '0', '--no-open'], {
      model: puppet.model,
      mode: 'read-only',
      plugins: { conversation: conversation(dsh.workspace) },
      env: { NODE_OPTIONS: `--require ${JSON.stringify(join(root, 'tests/support/mend-web-ui.cjs'))}` },
      timeoutMs: 600_000,
    })
    url = (await web.waitFor(/dsh web: (\S+)\s/))[1]
    browser = await chromium.launch({ executablePath: onPath('chromium') })
    page = await openInEnglish()
  })

  after(async () => {
    await browser?.close()
    await web?.stop()
    puppet?.model.close()
  })

  test('shows the icon, the titles, the defaults and the doctor’s report', async () => {
    await page.getByText('Niubash is ready').waitFor()
    const icon = readFileSync(join(root, 'icon.svg')).toString('base64')
    assert.ok((await page.locator(`img[src$="${icon}"]`).count()) > 0)
    await page.getByText('Niubash shell', { exact: true }).waitFor()
    assert.equal(await field('Command timeout').inputValue(), '120000')
    assert.equal(await field('Path of niu').inputValue(), '')
    assert.equal(await toggle('Use dsh’s sandbox').isChecked(), true)
    await page.getByText('Details', { exact: true }).click()
    await page.getByRole('definition').filter({ hasText: tool('niu') }).first().waitFor()
    await page.getByText('Faults of this Niubash').click()
    await page.getByRole('term').filter({ hasText: 'apostrophe' }).waitFor()
  })

  test('a saved timeout applies to the next call, and a reset undoes it', async () => {
    await field('Command timeout').fill('300')
    await save()
    assert.match((await puppet.call('sleep 2; echo late')).text, /300\s?ms/)
    await page.getByRole('button', { name: 'Reset to default' }).click()
    await save()
    assert.equal((await puppet.call('sleep 1; echo late')).text, 'late\n')
  })

  test('a value that is no whole number cannot be saved', async () => {
    for (const text of ['soon', '-5', '0', '1.5']) {
      await field('Longest timeout').fill(text)
      await page.getByText('Enter a whole number above zero').waitFor()
      assert.equal(await saveButton().isDisabled(), true)
    }
    await field('Longest timeout').fill('600000')
  })

  test('the hint switch applies to the next call', async () => {
    assert.match((await puppet.call('no-such-program')).text, /Niubash hint \(/)
    await toggle('Explain failures').click()
    await save()
    const { text } = await puppet.call('no-such-program')
    assert.match(text, /command not found/)
    assert.doesNotMatch(text, /Niubash hint/)
  })

  test('the refusal switches apply to the next call', async () => {
    // Each is refused for a branch that is never taken, so nothing foreign runs once it is let through.
    const cases = [
      ['Refuse PowerShell and CMD syntax', 'if false; then echo $env:PATH; fi; echo ran'],
      ['Refuse other shells', 'if false; then pwsh -Command exit; fi; echo ran'],
    ]
    for (const [name, command] of cases) {
      assert.equal((await puppet.call(command)).isError, true)
      await toggle(name).click()
      await save()
      assert.equal((await puppet.call(command)).text, 'ran\n')
    }
  })

  test('a wrong path shows the doctor’s problem, and a pasted path in quotes mends it', async () => {
    await field('Path of niu').fill(join(dsh.folder, '没有', 'niu'))
    await save()
    await page.getByText('Niubash needs attention').waitFor()
    await page.getByRole('paragraph').filter({ hasText: '没有' }).first().waitFor()

    const copy = join(dsh.folder, '我的 工具', 'niu')
    cpSync(tool('niu'), copy)
    await field('Path of niu').fill(` "${copy}" `)
    await save()
    await page.getByText('Niubash is ready').waitFor()
    assert.equal((await puppet.call('echo "$NIU_SHELL"')).text, `${copy}\n`)
  })

  test('the sandbox switch applies to the next call, and the model is told', async () => {
    const file = join(dsh.workspace, 'written.txt')
    await puppet.call('echo hi > written.txt')
    assert.equal(existsSync(file), false)
    await toggle('Use dsh’s sandbox').click()
    await save()
    await puppet.call('echo hi > written.txt')
    assert.equal(existsSync(file), true)
    assert.match(JSON.stringify(puppet.model.requests.at(-1)), /outside dsh's file sandbox/)
  })

  test('a Chinese browser gets the page in Chinese, with the saved values', async () => {
    const chinese = await open('zh-CN', { plugins: '插件', title: '仅用 Niubash' })
    assert.equal(await chinese.getByRole('switch', { name: '使用 dsh 沙箱' }).isChecked(), false)
    assert.equal(await chinese.getByRole('textbox', { name: '命令超时' }).inputValue(), '120000')
    await chinese.getByText('Niubash 命令执行', { exact: true }).waitFor()
  })

  test('the report is not served without dsh’s sign-in', async () => {
    const response = await fetch(new URL('/api/niubash.doctor', url), { method: 'POST' })
    assert.equal(response.status, 401)
  })

  test('the page raised no error', () => assert.deepEqual(pageErrors, []))
})
