// Row niubash-teaching: the two prompt sections, the shell tool's description and the manual.
import { texts } from './core/instance.js'
import { configReader, configSchema } from './dsh/config.js'
import { onSettingsChange } from './dsh/rows.js'

/** @import { Agent, Context, LiveConfig } from './dsh/types.js' */
/** @import { Guide } from './generated/core.js' */
/** @typedef {{ guide: Guide, rules: boolean, rewriteToolDescriptions: boolean, toolNames: string[] }} Settings */

export const name = 'niubash-teaching'
export const inject = ['niubash', 'niubashTakeover', 'systemPrompt', 'tools']
export const Config = configSchema('teaching')

/**
 * @param {Context} ctx
 * @param {LiveConfig} config
 */
export function apply(ctx, config) {
  /** @type {() => Settings} */
  const settings = configReader('teaching', config)
  const { machine, ownsShell } = ctx.niubash

  ctx.on('niubash/describe-tool', (tool, kind) => {
    const { rewriteToolDescriptions, toolNames } = settings()
    if (!rewriteToolDescriptions || !toolNames.includes(tool.name)) return undefined
    return machine.current().use((core) => core.toolDescription(kind, tool.description))
  })
  if (!ownsShell) return

  /**
   * @param {string} name
   * @param {number} place after dsh's own section on the shell tool
   * @param {(core: import('./generated/core.js').Installation, agent: Agent | undefined) => string} write
   */
  const addSection = (name, place, write) =>
    ctx.systemPrompt.section({
      name,
      order: ctx.systemPrompt.getSectionOrder('TOOL_BASH') + place,
      interpolate: false,
      text: ({ scope }) =>
        ctx.niubashTakeover.shellTools(scope).ours.length > 0
          ? machine.current().use((core) => write(core, scope))
          : '',
    })
  addSection(texts.rulesSection, 1, (core) => core.rulesSection(settings().rules))
  addSection(texts.guideSection, 2, (core, agent) =>
    core.guideSection(settings().guide, ctx.tools.get('skill', agent) !== undefined),
  )

  ctx.inject(['skills'], (withSkills) => {
    /** @type {{ content: string, remove: () => void } | undefined} */
    let offered
    const offerManual = () => {
      const content = settings().guide === 'full' ? machine.current().use((core) => core.manual()) : undefined
      if (content === offered?.content) return
      offered?.remove()
      const skill = { name: texts.skillName, description: texts.skillDescription, source: 'bundled' }
      offered =
        content === undefined ? undefined : { content, remove: withSkills.skills.register({ ...skill, content }) }
    }
    offerManual()
    withSkills.on('niubash/changed', offerManual)
    withSkills.effect(() => onSettingsChange(ctx, offerManual))
  })
}
