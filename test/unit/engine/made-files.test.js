import fs from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { zipSync } from 'fflate'
import {
  packMadeFiles,
  restoreMadeFiles,
  warnOfMadeFiles,
} from '../../../src/engine/run/plan/made-files.js'
import { Ledger } from '../../../src/record/ledger.js'
import { sha256 } from '../../../src/support/digest.js'
import { temporaryFolder } from '../../lab/cleanup.js'
import { commitAll } from '../../lab/git.js'

/** A job whose workspace has the stack `infra`, and a folder `outside` beside it. */
function job() {
  const top = temporaryFolder()
  const [root, directory, outside] = ['work', 'work/infra', 'outside'].map((name) =>
    join(top, name),
  )
  for (const folder of [directory, outside]) fs.mkdirSync(folder, { recursive: true })
  const at = (name) => join(directory, name)
  const write = (name, text = name, mode) => {
    fs.mkdirSync(dirname(at(name)), { recursive: true })
    fs.writeFileSync(at(name), text, { mode })
  }
  const runtime = { env: { PATH: process.env.PATH } }
  return { settings: { root, directory }, runtime, ledger: new Ledger(), outside, at, write }
}

async function startPlan({ ledger }) {
  // The times of files come from a coarser clock.
  await setTimeout(30)
  ledger.append({ type: 'process-started', command: 'plan', at: Date.now() })
  await setTimeout(30)
}

/** A plan file in which a data source has these values. */
async function planNaming(run, names) {
  const resources = [{ mode: 'data', instances: [{ attributes: { names } }] }]
  const own = { tfstate: Buffer.from(JSON.stringify({ resources })) }
  return Buffer.from(zipSync({ ...own, ...(await packMadeFiles(run, Buffer.from(zipSync(own)))) }))
}

function planWith(names, { text = 'made', version = 1 } = {}) {
  const files = names.map((name) => ({ name, sha256: sha256('made'), mode: 0o644 }))
  return Buffer.from(
    zipSync({
      'tf-recover-files.json': Buffer.from(JSON.stringify({ version, files })),
      [`tf-recover-files/${sha256('made')}`]: Buffer.from(text),
    }),
  )
}

const filesOf = ({ settings: { root } }) =>
  fs
    .readdirSync(root, { recursive: true })
    .filter((name) => fs.lstatSync(join(root, name)).isFile())
    .sort()

test('only a file that a value names, and that was written during the plan, travels', async () => {
  const [planning, applying] = [job(), job()]
  for (const name of ['old', 'future', 'chmod', 'rewritten']) planning.write(name)
  fs.utimesSync(planning.at('future'), 2 ** 32, 2 ** 32)
  await startPlan(planning)
  for (const name of ['rewritten', 'unnamed', '../build/a.zip']) planning.write(name)
  planning.write('tool', 'made', 0o700)
  fs.chmodSync(planning.at('chmod'), 0o600)
  const names = [
    'old',
    'future',
    'chmod',
    'rewritten',
    '../build/a.zip',
    'tool',
    './tool',
    '.',
    'x'.repeat(999),
  ]

  await restoreMadeFiles(applying, await planNaming(planning, names))

  expect(filesOf(applying)).toEqual(['build/a.zip', 'infra/rewritten', 'infra/tool'])
  expect(fs.readFileSync(applying.at('tool'), 'utf8')).toBe('made')
  expect(fs.statSync(applying.at('tool')).mode & 0o777).toBe(0o700)
})

test('a file that could not be put back is left out, with a warning', async () => {
  const planning = job()
  fs.symlinkSync(planning.outside, planning.at('link'))
  await startPlan(planning)
  const names = ['../../outside/a', 'link/b', '../.git/c']
  for (const name of names) planning.write(name)

  const content = await planNaming(planning, names)

  expect(content.includes('tf-recover-files')).toBe(false)
  expect(planning.ledger.all('notice').map(({ level }) => level)).toEqual(
    names.map(() => 'warning'),
  )
})

const warningsOf = ({ ledger }) =>
  ledger.all('notice').flatMap(({ level, text }) => (level === 'warning' ? text : []))

test('a plan warns if it rewrites a committed file with other content', async () => {
  const planning = job()
  for (const name of ['same.zip', 'other.zip']) planning.write(name)
  await commitAll(planning.settings.root)
  await startPlan(planning)
  planning.write('same.zip')
  for (const name of ['other.zip', 'new.zip']) planning.write(name, 'made')

  await planNaming(planning, ['same.zip', 'other.zip', 'new.zip'])

  expect(warningsOf(planning).map((text) => text.match(/\w+\.zip/g))).toEqual([['other.zip']])
})

test('a plan that holds no files warns of those that it names, or whose folder it does', async () => {
  const planning = job()
  planning.write('old.zip')
  await startPlan(planning)
  const own = ['.terraform/own.zip', 'terraform.tfstate.d/own.zip']
  for (const name of ['../read.zip', 'deep/in.zip', '../unnamed.zip', ...own]) planning.write(name)
  const plan = {
    prior_state: { values: { path: '../read.zip' } },
    resource_changes: [{ change: { after: { folder: '.', outside: '/' } } }],
  }

  warnOfMadeFiles(planning, JSON.stringify(plan))

  expect(warningsOf(planning).map((text) => text.match(/\w+\.zip/g))).toEqual([
    ['read.zip', 'in.zip'],
  ])
})

test('a unit that is planned in a copy outside the workspace keeps its own files', async () => {
  const [planning, applying] = [job(), job()]
  Object.assign(planning.settings, { root: planning.outside, stack: { isUnit: true } })
  await startPlan(planning)
  const names = ['own', '../beside']
  for (const name of names) planning.write(name)

  await restoreMadeFiles(applying, await planNaming(planning, names))

  expect(filesOf(applying)).toEqual(['infra/own'])
})

test('a file with an absolute name goes to a workspace that is reached through a link', async () => {
  const run = job()
  const root = join(run.outside, 'link')
  fs.symlinkSync(run.settings.root, root)
  const settings = { root, directory: join(root, 'infra') }
  await restoreMadeFiles({ ...run, settings }, planWith([join(root, 'a'), join(root, 'infra/b')]))
  expect(filesOf(run)).toEqual(['a', 'infra/b'])
})

test('the same file may be there already', async () => {
  const run = job()
  run.write('a', 'made')
  await restoreMadeFiles(run, planWith(['a', 'b']))
  expect(filesOf(run)).toEqual(['infra/a', 'infra/b'])
})

test.each([
  ['outside the workspace', () => '../../outside/a'],
  ['by an absolute name outside it', ({ outside }) => join(outside, 'a')],
  ['by a name that only starts in it', ({ settings }) => `${settings.root}/../outside/a`],
  ['through a linked folder', () => 'folder/a'],
  ['through a link to nothing', () => 'dangling'],
  ["among Git's files", () => '../.git/config'],
  ['over a different file', () => 'main.tf'],
  ['over a folder', () => '.'],
])('a plan that would write %s writes nothing', async (_, nameIn) => {
  const run = job()
  run.write('main.tf', 'mine')
  fs.symlinkSync(run.outside, run.at('folder'))
  fs.symlinkSync(join(run.outside, 'a'), run.at('dangling'))

  await expect(restoreMadeFiles(run, planWith(['harmless', nameIn(run)]))).rejects.toThrow(
    'cannot be restored',
  )

  expect([filesOf(run), fs.readdirSync(run.outside)]).toEqual([['infra/main.tf'], []])
  expect(fs.readFileSync(run.at('main.tf'), 'utf8')).toBe('mine')
})

test.each([{ text: 'altered' }, { version: 2 }])('files with %j are refused', async (options) => {
  await expect(restoreMadeFiles(job(), planWith(['a'], options))).rejects.toThrow('are damaged')
})
