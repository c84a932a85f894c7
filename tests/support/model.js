// A scripted model on loopback, speaking the streaming Messages protocol that dsh uses.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as readText } from 'node:stream/consumers'

/**
 * Answers each of the agent's requests with the next step, and ends the turn when they run out. A step is
 * - a command for the shell tool: `'ls'`, or `{ command: 'sleep 9', run_in_background: true }`;
 * - a call of any tool: `{ tool: 'skill', input: { name: 'x' } }`;
 * - an array of those, sent together;
 * - `{ say: 'text' }`, which ends a turn (a subagent's, for one);
 * - a function, which may be async, from the results so far and the request to a step.
 *
 * Each result is `{ tool, input, text, isError, ms }`, as it reached the model.
 */
export async function startModel(steps = []) {
  const script = [...steps]
  const awaited = new Map()
  const model = { requests: [], results: [], strayRequests: [], errors: [], script }
  let callCount = 0

  function collectResults(request) {
    const parts = request.messages.flatMap((message) => partsOf(message.content))
    for (const [id, { tool, input, sentAt }] of awaited) {
      const part = parts.find((candidate) => candidate.tool_use_id === id)
      if (!part) continue
      awaited.delete(id)
      const ms = performance.now() - sentAt
      model.results.push({ tool, input, text: textOf(part.content), isError: Boolean(part.is_error), ms })
    }
  }

  async function reply(request) {
    // Side requests, such as the one for a session's title, offer no tools.
    if (!request.tools?.length) return [{ say: 'done' }]
    model.requests.push(request)
    collectResults(request)
    let step = script.shift() ?? { say: 'done' }
    if (typeof step === 'function') step = await step(model.results, request)
    if (step.say) return [step]
    return [step].flat().map((each) => {
      const call = { id: `call_${callCount++}`, ...asCall(each, request.tools) }
      awaited.set(call.id, { ...call, sentAt: performance.now() })
      return call
    })
  }

  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || !request.url.endsWith('/messages')) {
      model.strayRequests.push(`${request.method} ${request.url}`)
      return response.writeHead(404).end()
    }
    const blocks = await readText(request)
      .then((body) => reply(JSON.parse(body)))
      .catch((error) => {
        model.errors.push(error)
        return [{ say: 'the script failed' }]
      })
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(
      events(blocks)
        .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
        .join(''),
    )
  })
  server.on('connect', (request, socket) => {
    model.strayRequests.push(`CONNECT ${request.url}`)
    socket.destroy()
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  model.url = `http://127.0.0.1:${server.address().port}`
  model.close = () => server.close().closeAllConnections()
  return model
}

/** What the model is told before it says anything: the system prompt, the tools and the user-side context. */
export function briefing(request) {
  const context = (request?.messages ?? []).flatMap((message) => partsOf(message.content)).map((part) => part.text)
  return { system: textOf(request?.system), tools: request?.tools ?? [], context }
}

/** The id of the background job that the results mention last. */
export function lastJobId(results) {
  return results.flatMap(({ text }) => [...text.matchAll(/background job ([\w-]+)/g)]).at(-1)?.[1]
}

function partsOf(content) {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])
}

function textOf(content) {
  return partsOf(content)
    .flatMap((part) => part.text ?? [])
    .join('\n')
}

function asCall(step, tools) {
  if (step.tool) return { tool: step.tool, input: step.input ?? {} }
  const shell = tools.find(({ name }) => name === 'bash') ?? tools.find(({ name }) => name === 'pwsh')
  const described = shell?.input_schema.properties.description ? { description: 'A scripted step' } : {}
  return {
    tool: shell?.name ?? 'bash',
    input: { ...described, ...(typeof step === 'string' ? { command: step } : step) },
  }
}

function events(blocks) {
  const usage = { input_tokens: 1, output_tokens: 1 }
  const message = { id: 'message', type: 'message', role: 'assistant', model: 'scripted', content: [], usage }
  const content = blocks.flatMap(({ say, id, tool, input }, index) => [
    {
      type: 'content_block_start',
      index,
      content_block: say ? { type: 'text', text: '' } : { type: 'tool_use', id, name: tool, input: {} },
    },
    {
      type: 'content_block_delta',
      index,
      delta: say
        ? { type: 'text_delta', text: say }
        : { type: 'input_json_delta', partial_json: JSON.stringify(input) },
    },
    { type: 'content_block_stop', index },
  ])
  return [
    { type: 'message_start', message },
    ...content,
    { type: 'message_delta', delta: { stop_reason: blocks[0].say ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ]
}
