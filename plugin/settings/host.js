// The settings page's half in dsh. dsh serves client.js only for a row that has the package's bare name: this one.

/**
 * @typedef {{ path: string, methods: string[], requestBody: 'buffered', fetch: () => Promise<Response> }} Route
 * @typedef {object} Services
 * @property {{ fetch: { register(route: Route): void } }} connection
 * @property {{ doctor(): Promise<{ report: unknown }> }} niubash
 */

export const name = 'niubash-settings'

/** @param {{ inject(services: string[], use: (ctx: Services) => void): void }} ctx */
export function apply(ctx) {
  // Only the web profile has a connection. It lets in none but the signed-in browser.
  ctx.inject(['connection', 'niubash'], ({ connection, niubash }) => {
    connection.fetch.register({
      path: '/api/niubash.doctor',
      methods: ['POST'],
      requestBody: 'buffered',
      fetch: async () => Response.json((await niubash.doctor()).report),
    })
  })
}
