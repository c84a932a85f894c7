// Preloaded into dsh by browser tests. The executable of dsh 0.2.1rc2 packs one package where the workspace
// controller cannot find it, and the web UI does not load without that controller. This points it at the packed copy.
const { registerHooks } = require('node:module')

const MISPLACED = '@deepseek-ai/dsh-host-directory-picker'

registerHooks({
  resolve(specifier, context, next) {
    if (specifier !== MISPLACED || !context.parentURL.includes('workspace-controller')) return next(specifier, context)
    const copy = `dsh-host-directory-picker-browse/node_modules/${MISPLACED}/lib/index.js`
    return { shortCircuit: true, url: context.parentURL.replace(/dsh-web-app\/.*/, copy) }
  },
})
