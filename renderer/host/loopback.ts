import { createBirpc } from 'birpc'
import { toJson } from '../../core/json'
import type { Bridge, Notice, Reply } from '../../electron/api'
import type { PageFunctions, SocketFunctions } from '../../electron/host/server'

const LOST = 'Marginalia has stopped, or is open in another tab. Reload this page, or start it again, to carry on.'
const lostReply = (): string => toJson({ error: { name: 'InputError', message: LOST } } satisfies Reply)

/** The bridge of a page that the host serves to a browser. Its address holds the token, so all paths are relative. */
export function loopbackBridge(): Bridge {
  const socket = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws')))
  const opened = new Promise((resolve) => socket.addEventListener('open', resolve))
  let notify: (notice: Notice) => void = () => {}
  let unsaved = false
  const remote = createBirpc<SocketFunctions, PageFunctions>(
    { notify: (notice) => notify(notice), setUnsaved: (value) => void (unsaved = value) },
    {
      post: (message) => void opened.then(() => socket.send(message)),
      on: (receive) => socket.addEventListener('message', ({ data }) => receive(data)),
      serialize: JSON.stringify,
      deserialize: JSON.parse,
      eventNames: ['cancel'],
      timeout: -1,
    },
  )
  socket.addEventListener('close', () => {
    unsaved = false
    remote.$close()
    notify({ event: 'problem', value: LOST })
  })
  addEventListener('beforeunload', (event) => unsaved && event.preventDefault())

  const operation = (name: string) => async (job: number, request: string) =>
    remote.$closed ? lostReply() : remote.call(name, job, request).catch(lostReply)
  return {
    operations: new Proxy({} as Bridge['operations'], { get: (_, name: string) => operation(name) }),
    cancel: (job) => void (remote.$closed || remote.cancel(job)),
    append: (file, bytes) =>
      fetch(`upload/${file}`, { method: 'POST', body: new Blob([bytes as Uint8Array<ArrayBuffer>]) }).then(
        (response) => response.text(),
        lostReply,
      ),
    listen: (listener) => (notify = listener),
  }
}
