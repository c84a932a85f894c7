// A turn as the clients of the sdk and acp profiles ask for it: JSON-RPC, one message a line.
import { createInterface } from 'node:readline'

export async function sdkTurn(dsh, cwd, text) {
  const call = connect(dsh)
  await call('initialize', { cwd, provider: 'deepseek-official', model: 'deepseek-flash' })
  await call('session/prompt', { sessionId: 'scripted', contentBlocks: [{ type: 'text', text }] })
  await call('session/wait', { sessionId: 'scripted' })
}

export async function acpTurn(dsh, cwd, text) {
  const call = connect(dsh)
  await call('initialize', { protocolVersion: 1, clientCapabilities: {} })
  const { sessionId } = await call('session/new', { cwd, mcpServers: [] })
  await call('session/prompt', { sessionId, prompt: [{ type: 'text', text }] })
}

function connect({ child, finished }) {
  const waiting = []
  createInterface(child.stdout).on('line', (line) => {
    const message = JSON.parse(line)
    if (!message.method) waiting[message.id](message)
  })
  return (method, params) =>
    new Promise((resolve, reject) => {
      const settle = ({ result, error }) => (error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result))
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: waiting.push(settle) - 1, method, params })}\n`)
      finished.then(({ stderr }) => reject(new Error(`dsh ended during ${method}\n${stderr}`)), reject)
    })
}
