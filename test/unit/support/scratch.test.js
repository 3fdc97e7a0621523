import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, renameSync, statSync } from 'node:fs'
import { symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { Scratch } from '../../../src/support/scratch.js'
import { directoryWith } from './directory.js'

test('it is private, gives fresh names, and goes with its files', () => {
  const parent = directoryWith()
  const scratch = Scratch.create(parent)
  expect(statSync(scratch.directory).mode & 0o777).toBe(0o700)
  expect(scratch.file('plan')).not.toBe(scratch.file('plan'))
  writeFileSync(scratch.file('plan'), 'secret')
  scratch.dispose()
  expect(readdirSync(parent)).toEqual([])
})

test("a dead run's directory is cleared; a live run's, and rescued state, are not", () => {
  const parent = directoryWith({ 'tf-recover-state-abc/errored.tfstate': '{}' })
  const live = Scratch.create(parent)
  const dead = live.directory.replace(/\d+(-\w+)$/, `${spawnSync('true').pid}$1`)
  mkdirSync(dead)
  Scratch.create(parent).dispose()
  expect([dead, live.directory].map(existsSync)).toEqual([false, true])
  live.dispose()
  expect(readdirSync(parent)).toEqual(['tf-recover-state-abc'])
})

test('it is not full while a write works, and asking leaves no file', () => {
  const scratch = Scratch.create(directoryWith())
  expect(scratch.isFull()).toBe(false)
  expect(readdirSync(scratch.directory)).toEqual([])
  scratch.dispose()
  expect(scratch.isFull()).toBe(false)
})

// Every write to this device fails for lack of space. macOS has none.
const withFullDevice = existsSync('/dev/full') ? test : test.skip

withFullDevice('it is full when a write finds no space', () => {
  const scratch = Scratch.create(directoryWith())
  symlinkSync('/dev/full', `${scratch.directory}/1-probe`)
  expect(scratch.isFull()).toBe(true)
  scratch.dispose()
})

test("a dead run's reserved directory is kept for a later process, but not for ever", () => {
  const parent = directoryWith()
  const scratch = Scratch.create(parent)
  scratch.reserve()
  const dead = scratch.directory.replace(/\d+(-\w+)$/, `${spawnSync('true').pid}$1`)
  renameSync(scratch.directory, dead)
  Scratch.create(parent).dispose()
  expect(existsSync(dead)).toBe(true)

  const yesterday = new Date(Date.now() - 24 * 3_600_000)
  utimesSync(`${dead}/reserved`, yesterday, yesterday)
  Scratch.create(parent).dispose()
  expect(existsSync(dead)).toBe(false)
})

test("it outlives its process once reserved, and an heir's files have other names", () => {
  const first = Scratch.create(directoryWith())
  expect(process.listeners('exit')).toContain(first.dispose)
  first.reserve()
  expect(process.listeners('exit')).not.toContain(first.dispose)
  const heir = Scratch.inherit(first.directory)
  expect(heir.file('plan')).not.toBe(first.file('plan'))
  heir.dispose()
  first.reserve()
  expect(existsSync(first.directory)).toBe(false)
})
