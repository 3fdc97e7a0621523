import fs from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { withOwnAddress } from '../../../../src/diagnose/attribute.js'
import { createClassifier } from '../../../../src/diagnose/classify.js'
import { LogReader } from '../../../../src/diagnose/log/reader.js'
import { fullMessage, flattened } from '../../../../src/diagnose/message.js'
import { CASES } from '../support/cases.js'
import { ADDRESS, FORMS, FORMS_WITHOUT_ADDRESS } from '../support/forms.js'

const classifier = createClassifier()
const diagnoses = new Map()

/** The classifier is pure, and most forms give it the very same diagnostic. */
function classify(...call) {
  const key = JSON.stringify(call)
  if (!diagnoses.has(key)) diagnoses.set(key, classifier(...call))
  return diagnoses.get(key)
}

function answer(diagnostic, circumstances) {
  const { rule } = classify(diagnostic, circumstances)
  return { rule, address: diagnostic.address, message: flattened(fullMessage(diagnostic)) }
}

function read(lines) {
  const reader = new LogReader()
  for (const line of lines) reader.push(line)
  return reader.end().map(({ diagnostic, circumstances }) => answer(diagnostic, circumstances))
}

function expectSameAnswers(render, locate) {
  const differing = CASES.map(({ name, errors }) => ({
    name,
    answers: read(render(errors)),
    expected: errors.map((error) => answer(locate(error))),
  })).filter(({ answers, expected }) => !isDeepStrictEqual(answers, expected))

  expect(differing).toEqual([])
}

test.each(Object.keys(FORMS))('every labelled failure reads the same as: %s', (form) => {
  // Terraform 0.12 names only the block, which says less than an address in the error's text.
  const own = (error) => (form === 'Terraform 0.12' ? withOwnAddress(error).address : undefined)
  expectSameAnswers(FORMS[form], (error) => ({ ...error, address: own(error) ?? ADDRESS }))
})

test.each(Object.keys(FORMS_WITHOUT_ADDRESS))('and with no address, as: %s', (form) => {
  expectSameAnswers(FORMS_WITHOUT_ADDRESS[form], withOwnAddress)
})

describe('logs captured from the real tools, of one apply with two failures', () => {
  const folder = new URL('../../../fixtures/logs/', import.meta.url)
  const logs = fs.readdirSync(folder).filter((file) => file.endsWith('.log'))

  test.each(logs)('%s has each failure once, with its address', (file) => {
    const answers = read(fs.readFileSync(new URL(file, folder), 'utf8').split('\n'))

    const byRule = answers.map(({ rule, address }) => [rule, address]).sort()
    // Terraform 0.12 says nothing of whose provisioner failed, and there are two to choose from.
    const whose = (pattern) => (file.includes('0.12') ? undefined : expect.stringMatching(pattern))
    expect(byRule).toEqual([
      ['network-connection', whose(/^module\.app\.\w+\.migrate(\[0\])?$/)],
      ['permission-denied', whose(/^\w+\.seed$/)],
    ])
  })
})

describe('one apply whose provisioners print errors of their own, captured in each form', () => {
  const captured = (form) => {
    const file = new URL(`../../../fixtures/logs/provisioners/${form}.log`, import.meta.url)
    const answers = read(fs.readFileSync(file, 'utf8').split('\n'))
    return answers.sort((a, b) => a.address?.localeCompare(b.address))
  }

  test('gives a failure for each that failed, and one for the Terraform that one of them ran', () => {
    expect(captured('json').map(({ address }) => address)).toEqual(
      ['inner', 'nests', 'one_line', 'paragraphs'].map((name) => `terraform_data.${name}`),
    )
  })

  test.each(['colour', 'plain'])('gives the same as %s', (form) => {
    const gist = ({ address, rule }) => [address, rule]
    expect(captured(form).map(gist)).toEqual(captured('json').map(gist))
  })
})
