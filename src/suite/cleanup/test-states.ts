// Finds the states that `terraform test` and `tofu test` leave when their own cleanup fails. Terraform
// puts each in its data directory, under a random name. OpenTofu writes each over the last.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { uniq, uniqBy } from 'es-toolkit/array'
import { reason } from '../../messages/reasons.js'
import { textIfThere } from '../../support/directory.js'
import { messageOf, unlessThrown } from '../../support/errors.js'
import { itemsAt, textAt, tryParseJson } from '../../support/json.js'
import { dataDirectory } from '../../terraform/hcl/configuration.js'
import { topic } from '../exchange/mailbox.js'
import { addressesIn } from './claims.js'
import { StackCopy, type Recipe, type SuiteOrigin } from './copy.js'
import { copyOf, keptStateOf, notes, type CallEnd, type StateReading } from './notes.js'
import { readingIn } from './reading.js'

/** The resources that the test command reported as left in state, for one file and `run` block. */
export interface Announced {
  file: string
  run: string
  addresses: string[]
}

export interface CaughtState {
  file: string
  /** When it was written. */
  at: number
  text: string
  reading: StateReading
}

const caughtStates = topic<CaughtState>('test-states')

const POLL_MS = 10
const IN_WORDS =
  /left\s+the\s+following\s+resources\s+in\s+state\s+after\s+executing\s+(.+?test\.(?:hcl|json))(?:\/([^\s,]+))?,[^:]+:\n((?: +- .+\n?)+)/g

export class TestStates {
  private readonly seen = new Map<string, number>()

  constructor(
    private readonly exchange: string,
    private readonly recipe: Recipe,
    private readonly surroundings: SuiteOrigin,
    /** Identifies the test command, so that a post step can take over watching it. */
    private readonly key: string,
    /** When that command began. An older state is another run's. */
    private readonly since = Date.now(),
  ) {}

  async during<T>(work: () => Promise<T>): Promise<T> {
    const timer = setInterval(() => unlessThrown(() => this.look()), POLL_MS)
    return work().finally(() => clearInterval(timer))
  }

  /** Records each leftover state for cleanup, as if an apply made it. `printed` is the output. */
  note(printed: string): void {
    const { exchange, recipe } = this
    this.look()
    const caught = caughtStates(exchange, this.key)
      .read()
      .sort((a, b) => a.at - b.at)
    const paired = pairStates(
      announcedIn(printed),
      uniqBy(caught, ({ text }) => text),
    )
    // Terraform lists states in the order to destroy them, and cleanup goes last to first.
    for (const [index, { announced, state }] of paired.toReversed().entries()) {
      const id = randomUUID()
      const { file, run, addresses } = announced
      const objects = addresses.map((address) => ({ address, type: '', dependencies: [] }))
      const end: CallEnd = { how: 'failed', after: state?.reading ?? { serial: 0, objects } }
      const kept = keptStateOf(exchange, id)
      if (state) fs.writeFileSync(kept, state.text, { mode: 0o600 })
      if (!state) end.obstacle = reason('cleanup-no-test-state')
      else if (!run)
        end.obstacle = reason('cleanup-test-unclear', 'the run that made it is not known')
      try {
        const copy = new StackCopy(copyOf(exchange, id))
        copy.make({ ...recipe, testRun: { file, run } }, this.surroundings)
      } catch (error) {
        end.obstacle ??= reason('cleanup-not-kept', messageOf(error))
      }
      const { directory } = recipe
      const at = Date.now() + index
      const start = {
        ...{ place: id, directory, home: directory, workspace: 'default', at },
        ...{
          engine: path.basename(recipe.file),
          test: [file, run].filter(Boolean).join('/') || undefined,
        },
        stateFile: state && textIfThere(state.file) === state.text ? state.file : kept,
        ...{
          isApply: true,
          isOfTestFile: true,
          isLockless: true,
          before: { serial: 0, objects: [] },
        },
      }
      const mailbox = notes(exchange)
      mailbox.send({ id, kind: 'started', start })
      for (const address of addresses)
        mailbox.send({ id, kind: 'wrote', address, isCreate: true, at })
      mailbox.send({ id, kind: 'ended', end })
    }
  }

  private look(): void {
    const { directory } = this.recipe
    // Terraform puts test states under `.terraform`, whatever the data directory is.
    const folders = uniq([dataDirectory(this.recipe), path.join(directory, '.terraform')])
    const ofTerraform = folders.flatMap((data) => {
      const folder = path.join(data, 'test')
      const names = unlessThrown(() => fs.readdirSync(folder)) ?? []
      return names.flatMap((name) => (name.endsWith('.tfstate') ? path.join(folder, name) : []))
    })
    const changed = [path.join(directory, 'errored_test.tfstate'), ...ofTerraform]
      .map((file) => ({ file, at: unlessThrown(() => fs.statSync(file).mtimeMs) ?? 0 }))
      .filter(({ file, at }) => at >= this.since && at !== this.seen.get(file))
    for (const { file, at } of changed.sort((a, b) => a.at - b.at)) {
      const text = unlessThrown(() => textIfThere(file)) ?? ''
      const reading = readingIn(text)
      // The file may be half written. The next poll reads it again.
      if (!reading?.objects[0]) continue
      this.seen.set(file, at)
      caughtStates(this.exchange, this.key).send({ file, at, text, reading })
    }
  }
}

/** The leftovers that the test command reported, in its JSON events or its plain text. */
export function announcedIn(printed: string): Announced[] {
  const events = printed.split('\n').filter((line) => line.includes('"test_cleanup"'))
  const ofEvents = events.map(tryParseJson).map((event) => ({
    file: textAt(event, '@testfile') ?? '',
    run: textAt(event, '@testrun') ?? '',
    addresses: itemsAt(event, 'test_cleanup', 'failed_resources').flatMap(
      (one) => textAt(one, 'instance') ?? [],
    ),
  }))
  const ofText = [...stripVTControlCharacters(printed).matchAll(IN_WORDS)].map(
    ([, file = '', run = '', list = '']) => ({
      ...{ file, run },
      addresses: [...list.matchAll(/^ +- (.+?)(?: \(\w+\))?$/gm)].map(
        ([, address = '']) => address,
      ),
    }),
  )
  const isManaged = (address: string) => !/^(module\.[\w-]+(\[.*?\])?\.)*data\./.test(address)
  return [...ofEvents, ...ofText]
    .map((one) => ({ ...one, addresses: uniq(one.addresses.filter(isManaged)) }))
    .filter(({ addresses }) => addresses.length > 0)
}

/**
 * Matches state files to reported leftovers, by addresses and then by order, since a state does not
 * name its test. An ambiguous state gets no `run`, so it is not destroyed with wrong variables.
 */
export function pairStates(all: readonly Announced[], states: readonly CaughtState[]) {
  const keyOf = (addresses: string[]) => JSON.stringify(addresses.toSorted())
  const paired = all.map((announced): { announced: Announced; state?: CaughtState } => {
    const key = keyOf(announced.addresses)
    const alike = all.filter(({ addresses }) => keyOf(addresses) === key)
    const fitting = states.filter(({ reading }) => keyOf(addressesIn(reading)) === key)
    // Terraform saves the states of one test file in no fixed order.
    const isClear =
      alike.length === fitting.length && uniq(alike.map(({ file }) => file)).length === alike.length
    const state = fitting[alike.indexOf(announced)]
    return { announced: isClear ? announced : { ...announced, run: '' }, state }
  })
  const unnamed = states.filter((one) => !paired.some(({ state }) => state === one))
  const nobodys = (state: CaughtState) => ({
    file: '',
    run: '',
    addresses: addressesIn(state.reading),
  })
  return [...paired, ...unnamed.map((state) => ({ announced: nobodys(state), state }))]
}
