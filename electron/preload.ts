import { contextBridge, ipcRenderer } from 'electron'
import type { Bridge, Notice } from './api'
import { CHANNELS, OPERATIONS_ARGUMENT } from './desktop/channels'

const names = process.argv
  .findLast((argument) => argument.startsWith(OPERATIONS_ARGUMENT))!
  .split('=')[1]
  .split(',')

const operation = (name: string) => (job: number, request: string) =>
  ipcRenderer.invoke(CHANNELS.call, name, job, request)

const bridge: Bridge = {
  operations: Object.fromEntries(names.map((name) => [name, operation(name)])) as Bridge['operations'],
  cancel: (job) => ipcRenderer.send(CHANNELS.cancel, job),
  append: (file, bytes) => ipcRenderer.invoke(CHANNELS.append, file, bytes),
  listen: (listener) => void ipcRenderer.on(CHANNELS.notice, (_, notice: Notice) => listener(notice)),
}

contextBridge.exposeInMainWorld('marginalia', bridge)
