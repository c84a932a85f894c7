// The settings page, shown on this plugin's entry of dsh's Plugins page.
// dsh loads this one file as a classic script, so it imports nothing and keeps its names inside the factory.

/** @import { FieldSpec, FieldState, ModuleLoader, PageProps, Report, Translate } from './browser.js' */

/** @type {ModuleLoader} */ (Reflect.get(window, '__ModuleLoader__')).load({
  id: 'dsh-niubash-only',
  factory(load) {
    const { createElement: h, useEffect, useState } = load('react')
    const ui = load('@deepseek-ai/dsh-client-ui-primitives')

    const SLOT = 'plugins.bundle.config'
    const DICTIONARY = 'settings.niubash'
    const NUMBERS = ['timeoutMs', 'maxTimeoutMs', 'maxOutputBytes']
    const SWITCHES = ['enforceNiubashOnly', 'dialectLint', 'dialectHints', 'sandbox']
    const FORM_LABELS = ['unavailable', 'readOnly', 'saveFailed', 'save', 'saving']

    const en = {
      niuPath: 'Path of niu',
      niuPathHint: 'Leave blank to look in DSH_NIU_PATH, on PATH and in the usual install folders.',
      timeoutMs: 'Command timeout (ms)',
      timeoutMsHint: 'Applies when the model asks for no timeout of its own.',
      maxTimeoutMs: 'Longest timeout (ms)',
      maxTimeoutMsHint: 'The most that the model may ask for.',
      maxOutputBytes: 'Output limit per stream (bytes)',
      maxOutputBytesHint: 'Longer output keeps its tail, and the whole goes to a temporary file.',
      enforceNiubashOnly: 'Refuse other shells',
      enforceNiubashOnlyHint: 'Stops commands that start PowerShell, CMD, WSL or another shell.',
      dialectLint: 'Refuse PowerShell and CMD syntax',
      dialectLintHint: 'Stops such a command before it runs, and gives the model the Bash for it.',
      dialectHints: 'Explain failures',
      dialectHintsHint: 'Adds one line to a failed command’s output when the cause is clear.',
      sandbox: 'Use dsh’s sandbox',
      sandboxHint: 'When off, commands can write wherever you can, even in a read-only conversation.',
      invalidNumber: 'Enter a whole number above zero, or leave blank for the default.',
      overridden: 'Overridden',
      reset: 'Reset to default',
      save: 'Save',
      saving: 'Saving…',
      saveFailed: 'dsh did not accept these values. They are kept here for you to correct.',
      readOnly: 'Settings are read-only in this installation.',
      unavailable: 'The Niubash shell is not loaded, so it cannot be configured now.',
      checking: 'Checking Niubash…',
      healthy: 'Niubash is ready',
      unhealthy: 'Niubash needs attention',
      unreachable: 'The check did not answer. dsh’s terminal output may say why.',
      checkAgain: 'Check again',
      details: 'Details',
      faults: 'Faults of this Niubash that are shielded',
      fix: 'Fix: ',
    }

    /** @type {typeof en} */
    const zh = {
      niuPath: 'niu 的路径',
      niuPathHint: '留空则依次在 DSH_NIU_PATH、PATH 和常见安装目录中查找。',
      timeoutMs: '命令超时（毫秒）',
      timeoutMsHint: '模型未指定超时时间时使用。',
      maxTimeoutMs: '超时上限（毫秒）',
      maxTimeoutMsHint: '模型可以指定的最长超时时间。',
      maxOutputBytes: '每个输出流的上限（字节）',
      maxOutputBytesHint: '超出时只保留末尾，完整输出写入临时文件。',
      enforceNiubashOnly: '拒绝其他 Shell',
      enforceNiubashOnlyHint: '拦下会启动 PowerShell、CMD、WSL 或其他 Shell 的命令。',
      dialectLint: '拒绝 PowerShell 和 CMD 语法',
      dialectLintHint: '在执行前拦下这类命令，并把对应的 Bash 写法告诉模型。',
      dialectHints: '说明失败原因',
      dialectHintsHint: '原因明确时，在失败命令的输出末尾加一行提示。',
      sandbox: '使用 dsh 沙箱',
      sandboxHint: '关闭后，命令可以写入你有权限的任何位置，只读对话也不例外。',
      invalidNumber: '请输入正整数；留空则使用默认值。',
      overridden: '已覆盖',
      reset: '恢复默认',
      save: '保存',
      saving: '保存中…',
      saveFailed: 'dsh 未接受这些值，内容已保留，请修改后重试。',
      readOnly: '当前安装的设置为只读。',
      unavailable: 'Niubash 命令执行组件未加载，暂时无法配置。',
      checking: '正在检查 Niubash…',
      healthy: 'Niubash 已就绪',
      unhealthy: 'Niubash 有问题需要处理',
      unreachable: '未能完成检查，原因可查看 dsh 的终端输出。',
      checkAgain: '重新检查',
      details: '详情',
      faults: '已防护的 Niubash 自身缺陷',
      fix: '解决办法：',
    }

    const small = { margin: 0, fontSize: 12, lineHeight: 1.5, overflowWrap: 'anywhere', whiteSpace: 'pre-wrap' }
    const styles = {
      block: { display: 'grid', gap: 6, padding: '12px 0' },
      divided: { borderTop: '.5px solid var(--dsw-alias-border-l2)' },
      row: { display: 'flex', alignItems: 'center', gap: 8 },
      label: { flex: 1, fontSize: 13, fontWeight: 500, lineHeight: 1.5, color: 'var(--dsw-alias-label-primary)' },
      hint: { ...small, color: 'var(--dsw-alias-label-tertiary)' },
      text: { ...small, color: 'var(--dsw-alias-label-secondary)' },
      problem: { ...small, color: 'var(--dsw-alias-state-error-primary)' },
      facts: { display: 'grid', gridTemplateColumns: 'max-content 1fr', gap: '4px 16px', margin: '6px 0 0' },
    }

    /** @type {FieldSpec[]} */
    const specs = [
      {
        field: 'niuPath',
        format: (value) => String(value ?? ''),
        parse(text) {
          // Explorer's "Copy as path" adds the quotes.
          const value = text.trim().replace(/^"(.*)"$/, '$1')
          return value ? { kind: 'set', value } : { kind: 'clear' }
        },
      },
      ...NUMBERS.map(numberSpec),
      ...SWITCHES.map(switchSpec),
    ]

    /** @param {string} field @returns {FieldSpec} */
    function numberSpec(field) {
      const spec = ui.settingsNumberField(field)
      return { ...spec, parse: (text) => (/^([1-9]\d*)?$/.test(text.trim()) ? spec.parse(text) : undefined) }
    }

    /** @param {string} field @returns {FieldSpec} */
    function switchSpec(field) {
      return { field, format: String, parse: (text) => ({ kind: 'set', value: text === 'true' }) }
    }

    /**
     * The doctor's report, asked for anew after each save.
     * @param {{ t: Translate, saving: boolean }} props
     */
    function Status({ t, saving }) {
      const [answer, setAnswer] = useState(/** @type {Report | 'checking' | 'unreachable'} */ ('checking'))
      const [attempt, setAttempt] = useState(0)
      useEffect(() => {
        setAnswer('checking')
        if (saving) return undefined
        const request = new AbortController()
        fetch('api/niubash.doctor', { method: 'POST', signal: request.signal })
          .then((response) => (response.ok ? response.json() : 'unreachable'))
          .catch(() => 'unreachable')
          .then((next) => request.signal.aborted || setAnswer(next))
        return () => request.abort()
      }, [saving, attempt])

      const { facts, faults, problems } = typeof answer === 'string' ? { facts: [], faults: [], problems: [] } : answer
      const shielded = faults.map(({ name, effect, shield }) => ({ name, value: `${effect}; ${shield}` }))
      const verdict = typeof answer === 'string' ? answer : problems.length > 0 ? 'unhealthy' : 'healthy'
      const dot = { checking: 'ongoing', healthy: 'done', unhealthy: 'error', unreachable: 'error' }[verdict]
      const onClick = () => setAttempt(attempt + 1)
      return h(
        'div',
        { style: styles.block },
        h(
          'div',
          { style: styles.row },
          h(ui.StateDot, { state: dot }),
          h('span', { role: 'status', style: styles.label }, t(verdict)),
          h(ui.Button, { variant: 'outline', size: 'sm', disabled: verdict === 'checking', onClick }, t('checkAgain')),
        ),
        ...problems.flatMap(({ problem, fix }) => [
          h('p', { style: styles.problem }, problem),
          h('p', { style: styles.text }, t('fix'), fix),
        ]),
        h(Facts, { title: t('details'), facts }),
        h(Facts, { title: t('faults'), facts: shielded }),
      )
    }

    /** @param {{ title: string, facts: Report['facts'] }} props */
    function Facts({ title, facts }) {
      if (facts.length === 0) return null
      const pairs = facts.flatMap(({ name, value }) => [
        h('dt', { style: styles.hint }, name),
        h('dd', { style: styles.text }, value),
      ])
      const summary = h('summary', { style: { ...styles.hint, cursor: 'pointer' } }, title)
      return h('details', null, summary, h('dl', { style: styles.facts }, ...pairs))
    }

    /** @typedef {{ page: PageProps, name: string, state: FieldState, disabled: boolean }} FieldProps */

    /** @param {FieldProps} props */
    function ValueField({ page: { t, edit, resetField }, name, state, disabled }) {
      return h(ui.SettingsValueField, {
        ...state,
        id: `plugin-config-niubash-${name}`,
        label: t(name),
        hint: t(`${name}Hint`),
        overriddenLabel: t('overridden'),
        resetLabel: t('reset'),
        invalidLabel: t('invalidNumber'),
        numeric: NUMBERS.includes(name),
        disabled,
        onEdit: (/** @type {string} */ text) => edit(name, text),
        onReset: () => resetField(name),
      })
    }

    /** @param {FieldProps} props */
    function SwitchField({ page: { t, edit }, name, state, disabled }) {
      const checked = state.text === 'true'
      const toggle = h(ui.Switch, { checked, label: t(name), disabled, onChange: () => edit(name, String(!checked)) })
      return h(
        'div',
        { style: { ...styles.block, ...styles.divided } },
        h('div', { style: styles.row }, h('span', { style: styles.label }, t(name)), toggle),
        h('p', { style: name === 'sandbox' && !checked ? styles.problem : styles.hint }, t(`${name}Hint`)),
      )
    }

    /** @param {PageProps} page */
    function Page(page) {
      const { t } = page
      const form = page.useForm((state) => state)
      const labels = Object.fromEntries(FORM_LABELS.map((key) => [key, t(key)]))
      const disabled = !form.writable || form.saving
      const fields = specs.map(({ field: name }) =>
        h(SWITCHES.includes(name) ? SwitchField : ValueField, { page, name, state: form.fields[name], disabled }),
      )
      return h(
        'div',
        null,
        h(Status, { t, saving: form.saving }),
        h(ui.SettingsForm, { labels, state: form, onSave: page.save, onDiscard: page.discard }, ...fields),
      )
    }

    return {
      inject: ['slots', 'locale', 'configForms'],
      apply(ctx) {
        ctx.effect(() => ctx.locale.register(DICTIONARY, { en, zh }))
        const model = new ui.SettingsFormModel(ctx.configForms.get('niubash-executor'), specs)
        ctx.effect(() => () => model.dispose())
        const form = model.bind(() => ({
          ...model.shell(),
          fields: Object.fromEntries(specs.map(({ field }) => [field, model.field(field)])),
        }))
        const inject = () => ({ hooks: { form }, ...model.actions() })
        const entry = { name: SLOT, key: 'dsh-niubash-only', locale: DICTIONARY, inject }
        ctx.effect(() => ctx.slots.inject(SLOT, () => ctx.slots.register(entry, Page)))
      },
    }
  },
})
