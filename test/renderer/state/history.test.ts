import { expect, test } from 'vitest'
import { createHistory } from '../../../renderer/state/history'

async function historyOf(...changes) {
  const history = createHistory()
  history.reset('start')
  for (const [value, typing] of changes) {
    history.change(value, `at ${value}`, typing)
    await Promise.resolve()
  }
  return history
}

test('undo and redo walk the changes and say where each was made', async () => {
  const history = await historyOf(['a'], ['b'])
  expect([history.undo(), history.value.value]).toEqual(['at b', 'a'])
  expect([history.undo(), history.value.value, history.canUndo.value]).toEqual(['at a', 'start', false])
  expect([history.undo(), history.value.value]).toEqual([undefined, 'start'])
  expect([history.redo(), history.value.value]).toEqual(['at a', 'a'])
})

test('a change after undo drops what could be redone', async () => {
  const history = await historyOf(['a'], ['b'])
  history.undo()
  history.change('c', 'here')
  expect(history.canRedo.value).toBe(false)
  history.undo()
  expect(history.value.value).toBe('a')
})

test('changes in one tick are one step', async () => {
  const history = await historyOf(['a'])
  history.change('renamed column', 'data')
  history.change('renamed in analyses too', 'data')
  history.undo()
  expect(history.value.value).toBe('a')
})

test('a run of typing is one step, until something else changes', async () => {
  const history = await historyOf(['n', 'notes'], ['no', 'notes'], ['prior'], ['not', 'notes'], ['note', 'notes'])
  const visited = [0, 1, 2].map(() => (history.undo(), history.value.value))
  expect(visited).toEqual(['prior', 'no', 'start'])
})
