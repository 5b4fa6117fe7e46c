import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createReadStream } from 'node:fs'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { type BirpcReturn, createBirpc } from 'birpc'
import { type WebSocket, WebSocketServer } from 'ws'
import { InputError } from '../../core/errors'
import type { Notice } from '../api'
import { admittedPath } from './access'
import { pageFile } from './pages'
import { Session, type Surroundings } from './session'

const MAX_UPLOAD_CHUNK_BYTES = 2 ** 24

export type SocketFunctions = Pick<Session, 'call' | 'cancel'>

export interface PageFunctions {
  notify(notice: Notice): void
  setUnsaved(unsaved: boolean): void
}

export interface Server {
  /** Holds the token. */
  address: string
  /** Leads to `address` once. Other users of a computer can read a browser's command line, so this goes there. */
  invitation: string
  close(): Promise<void>
}

type ServerOptions = Pick<Surroundings, 'pool' | 'appFolder' | 'settingsFolder'> & { port: number; file?: string }

const newToken = (): string => randomBytes(24).toString('base64url')

async function respond(
  session: Session,
  path: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const [, action, id] = /^(upload|download)\/(.*)$/.exec(path) ?? []
  if (action === 'upload' && request.method === 'POST') {
    if (!(Number(request.headers['content-length']) <= MAX_UPLOAD_CHUNK_BYTES))
      return void response.writeHead(413).end()
    const reply = await session.append(id, await buffer(request))
    return void response.writeHead(200, { 'Content-Type': 'application/json' }).end(reply)
  }
  if (action === 'download' && session.files.get(id).uploaded) {
    response.writeHead(200, { 'Content-Type': 'application/octet-stream', 'Content-Disposition': 'attachment' })
    return pipeline(createReadStream(session.files.get(id).path), response)
  }
  const file = await pageFile(session.surroundings.appFolder, path, `'self' ws://${request.headers.host}`)
  if (file) response.writeHead(200, file.headers).end(file.body)
  else response.writeHead(404).end()
}

const giveUp = (response: ServerResponse): void =>
  void (response.headersSent ? response.destroy() : response.writeHead(404).end())

/** Serves the app to one browser tab at a time, on loopback. */
export async function startServer({ port, file, ...surroundings }: ServerOptions): Promise<Server> {
  const token = newToken()
  let ticket: string | undefined = newToken()
  let tab: { socket: WebSocket; page: BirpcReturn<PageFunctions, SocketFunctions> } | undefined
  const session: Session = new Session({
    ...surroundings,
    notify: (notice) => void tab?.page.notify(notice),
    statusChanged: ({ unsaved }) => void tab?.page.setUnsaved(unsaved),
  })
  if (file) session.open(file)

  function connect(socket: WebSocket): void {
    tab?.socket.close()
    session.windowGone()
    const functions: SocketFunctions = { call: session.call.bind(session), cancel: session.cancel.bind(session) }
    const page = createBirpc<PageFunctions, SocketFunctions>(functions, {
      post: (message) => socket.send(message),
      on: (receive) =>
        socket.on('message', (data) => {
          if (tab?.socket === socket) Promise.resolve(receive(String(data))).catch(() => socket.close())
        }),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
      eventNames: ['notify', 'setUnsaved'],
    })
    tab = { socket, page }
    void page.setUnsaved(session.project.status.unsaved)
    socket.on('error', () => socket.terminate())
    socket.on('close', () => tab?.socket === socket && session.windowGone())
  }

  const sockets = new WebSocketServer({ noServer: true })
  const server = createServer((request, response) => {
    const path = admittedPath(request, token)
    if (path !== undefined) return void respond(session, path, request, response).catch(() => giveUp(response))
    if (ticket && admittedPath(request, ticket) === '') {
      ticket = undefined
      return void response.writeHead(303, { Location: `/${token}/` }).end()
    }
    response.writeHead(403, { 'Content-Type': 'text/plain' }).end('Use the whole address that Marginalia printed.')
  })
  server.on('upgrade', (request, socket, head) => {
    if (admittedPath(request, token) === 'socket') return sockets.handleUpgrade(request, socket, head, connect)
    socket.on('error', () => socket.destroy()).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n')
  })

  await once(server.listen(port, '127.0.0.1'), 'listening').catch(async (error: NodeJS.ErrnoException) => {
    await session.end()
    throw new InputError(`Port ${port} cannot be used (${error.code}). Choose another with --port.`)
  })
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    address: `${origin}/${token}/`,
    invitation: `${origin}/${ticket}/`,
    async close() {
      for (const socket of sockets.clients) socket.terminate()
      server.close().closeAllConnections()
      await session.end()
    },
  }
}
