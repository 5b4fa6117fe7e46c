import { Cancelled, received } from '../../core/errors'
import { fromJson, toJson } from '../../core/json'
import type { Bridge, CallOptions, Events, FileHandle, Host, Operations, Reply, Saved } from '../../electron/api'
import { download, pickFile } from './browser-files'
import { loopbackBridge } from './loopback'

const UPLOAD_CHUNK_BYTES = 2 ** 22
const LONG_REPLY = 2 ** 19

const preloaded = (window as { marginalia?: Bridge }).marginalia
const bridge = preloaded ?? loopbackBridge()
const progressListeners = new Map<number, CallOptions['onProgress']>()
const events = new EventTarget()
// Starts at random, so that a notice meant for the page before a reload matches no job of this one.
let lastJob = Math.floor(Math.random() * 2 ** 40)

bridge.listen((notice) => {
  if ('job' in notice) progressListeners.get(notice.job)?.(notice.progress)
  else events.dispatchEvent(new CustomEvent(notice.event, { detail: notice.value }))
})

function unwrap(text: string): unknown {
  const reply = fromJson(text) as Reply
  if ('error' in reply) throw received(reply.error)
  return reply.value
}

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve))

/** Receiving, reading and showing a long reply each get a task, so that together they do not block the window. */
async function unwrapInTurn(text: string): Promise<unknown> {
  if (text.length < LONG_REPLY) return unwrap(text)
  await nextTask()
  const value = unwrap(text)
  await nextTask()
  return value
}

function call(name: keyof Operations, request: unknown, { signal, onProgress }: CallOptions = {}): Promise<unknown> {
  if (signal?.aborted) return Promise.reject(new Cancelled())
  const job = ++lastJob
  return new Promise((resolve, reject) => {
    const stop = (): void => {
      progressListeners.delete(job)
      bridge.cancel(job)
      reject(new Cancelled())
    }
    signal?.addEventListener('abort', stop)
    progressListeners.set(job, onProgress)
    bridge.operations[name](job, toJson(request))
      .then(unwrapInTurn)
      .finally(() => {
        progressListeners.delete(job)
        signal?.removeEventListener('abort', stop)
      })
      .then(resolve, reject)
  })
}

async function upload(file: File, { signal, onProgress }: CallOptions = {}): Promise<FileHandle> {
  const handle = await host.beginUpload({ name: file.name })
  for (let start = 0; start < file.size; start += UPLOAD_CHUNK_BYTES) {
    if (signal?.aborted) throw new Cancelled()
    onProgress?.({ stage: `Opening ${file.name}`, fraction: start / file.size })
    const bytes = await file.slice(start, start + UPLOAD_CHUNK_BYTES).arrayBuffer()
    unwrap(await bridge.append(handle.id, new Uint8Array(bytes)))
  }
  return handle
}

const special: Partial<Host> = {
  upload,
  saveBytes: async (name, bytes) => host.saveUpload({ file: await upload(new File([bytes.slice()], name)) }),
  async chooseFile(request, options) {
    if (preloaded) return call('chooseFile', request) as Promise<FileHandle | null>
    const file = await pickFile(request.accept)
    return file && upload(file, options)
  },
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => void) {
    const handle = (event: Event): void => listener((event as CustomEvent<Events[Name]>).detail)
    events.addEventListener(name, handle)
    return () => events.removeEventListener(name, handle)
  },
}

const operation = (name: keyof Operations) => async (request?: unknown, options?: CallOptions) => {
  const value = await call(name, request, options)
  const saved = value as Saved | undefined
  if (saved?.download) download(saved.download, saved.name)
  return value
}

export const host = new Proxy(special as Host, {
  get: (target, name: keyof Operations) => target[name] ?? operation(name),
})
