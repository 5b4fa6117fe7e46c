import { once } from 'node:events'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { createBirpc } from 'birpc'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { Pool } from '../../electron/host/threads/pool'
import { startServer } from '../../electron/host/server'
import { examplePath, ROOT, scratchFolder } from '../support/folders'
import { WORKER } from '../support/host'

const options = { appFolder: ROOT, settingsFolder: scratchFolder(), file: examplePath('hald.csv') }
const server = await startServer({ ...options, pool: new Pool(WORKER, 1), port: 0 })
afterAll(() => server.close())
const { origin, port, pathname: home } = new URL(server.address)

/** Sends the path and the headers as they are, which `fetch` would tidy. */
async function ask(path: string, headers = {}, body?: string) {
  const sent = request({ host: '127.0.0.1', port, path, headers, method: body === undefined ? 'GET' : 'POST' })
  const [response] = await once(sent.end(body), 'response')
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

async function connect(path = home, headers: object = { origin }) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}${path}socket`, { headers })
  await once(socket, 'open')
  onTestFinished(() => socket.terminate())
  const remote = createBirpc(
    { notify() {}, setUnsaved() {} },
    {
      post: (message) => socket.send(message),
      on: (receive) => socket.on('message', receive),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
    },
  )
  const call = async (name: string, input = null) => JSON.parse(await remote.call(name, 1, JSON.stringify(input)))
  return { socket, call }
}

test('it serves the page on loopback, under a long token and a strict policy', async () => {
  expect(server.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/)
  const { status, headers, body } = await ask(home)
  expect([status, body]).toEqual([200, expect.stringContaining('<title>Marginalia')])
  expect(headers['content-security-policy']).toContain("default-src 'none'; script-src 'self';")
  expect(headers['referrer-policy']).toBe('no-referrer')
  expect((await ask(home, { host: 'localhost:9000' })).status).toBe(200)
})

test.each([
  ['no token', '/', {}],
  ['a wrong token', `/${'a'.repeat(32)}/`, {}],
  ['part of the token', `${home.slice(0, -2)}/`, {}],
  ['another Host', home, { host: `example.test:${port}` }],
  ['a Host that only starts well', home, { host: 'localhost.example.test' }],
  ['another Origin', home, { origin: 'http://example.test' }],
  ['the Origin of another port', home, { origin: 'http://127.0.0.1:1' }],
  ['an opaque Origin', home, { origin: 'null' }],
])('it refuses a page, an upload and a socket with %s', async (_, path, headers) => {
  expect((await ask(path, headers)).status).toBe(403)
  expect((await ask(`${path}upload/x`, { origin, ...headers }, 'x')).status).toBe(403)
  const named = 'host' in headers ? `http://${headers.host}` : origin
  await expect(connect(path, { origin: named, ...headers })).rejects.toThrow('403')
})

test('it refuses an upload or a socket that names no Origin', async () => {
  expect((await ask(`${home}upload/x`, {}, 'x')).status).toBe(403)
  await expect(connect(home, {})).rejects.toThrow('403')
})

test.each(['../node/cli.cjs', 'assets/../../../package.json', 'assets/%2e%2e/index.html', 'download/unknown'])(
  'it serves nothing at %s',
  async (path) => expect((await ask(home + path)).status).toBe(404),
)

test('the invitation leads to the app once', async () => {
  const { pathname } = new URL(server.invitation)
  expect((await ask(pathname)).headers.location).toBe(home)
  expect((await ask(pathname)).status).toBe(403)
})

test('the page can add to its uploads, but neither change nor fetch a file of the user’s', async () => {
  const { call } = await connect()
  const { file } = (await call('start')).value
  expect(file).toEqual({ id: expect.any(String), name: 'hald.csv', kind: 'data' })
  expect((await ask(`${home}upload/${file.id}`, { origin }, '')).body).toContain('is not an upload')
  expect((await ask(`${home}download/${file.id}`)).status).toBe(404)

  const upload = (await call('beginUpload', { name: 'a.csv' })).value
  for (const piece of ['x,y\n', '1,2\n']) await ask(`${home}upload/${upload.id}`, { origin }, piece)
  expect((await ask(`${home}download/${upload.id}`)).body).toBe('x,y\n1,2\n')
})

test('every message is validated', async () => {
  const { call } = await connect()
  const refusal = async (name: string, input?: object) => (await call(name, input)).error.message
  expect(await refusal('constructor')).toContain('no operation')
  expect(await refusal('openExample', { id: 7 })).toContain('“id” is 7')
  expect(await refusal('openExample', { id: '../package' })).toContain('no example')
  const file = { id: examplePath('hald.csv'), name: 'hald.csv', kind: 'data' }
  expect(await refusal('importTable', { file, options: {} })).toContain('no longer open')
})

test('a second tab takes over, and nonsense closes only its own socket', async () => {
  const first = await connect()
  const [second] = await Promise.all([connect(), once(first.socket, 'close')])
  second.socket.send('not JSON')
  await once(second.socket, 'close')
  expect((await (await connect()).call('start')).value.desktop).toBe(false)
})

test('a port in use is refused with the remedy', async () => {
  await expect(startServer({ ...options, pool: new Pool(WORKER, 1), port: Number(port) })).rejects.toThrow('--port')
})
