import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron'
import { z } from 'zod'
import type { Session } from '../host/session'
import { CHANNELS } from './channels'
import { APP_URL } from './safety'

const callArguments = z.tuple([z.string(), z.number(), z.string()])
const appendArguments = z.tuple([z.string(), z.instanceof(Uint8Array)])

const fromApp = (event: IpcMainEvent | IpcMainInvokeEvent): boolean =>
  event.senderFrame?.url.startsWith(APP_URL) ?? false

/** The one gateway between the window and the session. */
export function listenToWindow(session: Session): void {
  ipcMain.handle(CHANNELS.call, (event, ...args) => fromApp(event) && session.call(...callArguments.parse(args)))
  ipcMain.handle(CHANNELS.append, (event, ...args) => fromApp(event) && session.append(...appendArguments.parse(args)))
  ipcMain.on(CHANNELS.cancel, (event, job) => fromApp(event) && session.cancel(Number(job)))
}
