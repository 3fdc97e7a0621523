// Renders errors as each version of Terraform, and each tool around it, would log them.

export const ADDRESS = 'example_thing.main'

const LOCATION = [
  '  on main.tf line 3, in resource "example_thing" "main":',
  '   3: resource "example_thing" "main" { # Throttling: connection reset by peer',
]

function wrap(text, width) {
  return text.split('\n').flatMap((line) => {
    if (/^\s/.test(line)) return [line]
    const lines = []
    for (const word of line.split(' ')) {
      const last = lines.at(-1)
      if (last !== undefined && last.length + word.length < width)
        lines.push(`${lines.pop()} ${word}`)
      else lines.push(word)
    }
    return lines
  })
}

function body({ summary, detail }, location, { wrapSummary = false } = {}) {
  return [
    ...wrap(`Error: ${summary}`, wrapSummary ? 76 : Infinity),
    ...(location.length > 0 ? ['', ...location] : []),
    ...(detail ? ['', ...wrap(detail, 76)] : []),
  ]
}

const located = [`  with ${ADDRESS},`, ...LOCATION]
const box = (lines) => ['╷', ...lines.map((line) => `│ ${line}`), '╵']
const boxed = (errors) => errors.flatMap((error) => box(body(error, located)))
const plain = (errors) => errors.flatMap((error) => ['', ...body(error, located)])
const prefixed = (prefix, form) => (errors) => form(errors).map((line) => prefix + line)
const STAMP = '2031-04-05T06:07:08'
const TERRATEST = `TestStack/eu ${STAMP}Z logger.go:66: `

function json(errors) {
  return errors.map((error) =>
    JSON.stringify({
      '@level': 'error',
      '@message': `Error: ${error.summary}`,
      diagnostic: { severity: 'error', ...error, address: ADDRESS },
      type: 'diagnostic',
    }),
  )
}

function legacy(errors) {
  return [
    'Error: Error applying plan:',
    '',
    `${errors.length} error(s) occurred:`,
    '',
    ...errors.flatMap(({ summary, detail }) => [
      `* ${ADDRESS}: 1 error(s) occurred:`,
      '',
      ...`* ${ADDRESS}: ${summary}${detail && `\n\n${detail}`}`.split('\n'),
    ]),
    '',
    'Terraform does not automatically rollback in the face of errors.',
  ]
}

function terratestWrapUp(form) {
  return (errors) => {
    const [first, ...rest] = form(errors)
    const opening = `FatalError{Underlying: error while running command: exit status 1; ${first}`
    rest.push(`${rest.pop()}}`)
    const indent = `${' '.repeat(8)}\t${' '.repeat(12)}\t`
    return [
      ...prefixed(TERRATEST, form)(errors),
      `TestStack/eu ${STAMP}Z retry.go:99: Returning due to fatal error: ${opening}`,
      ...rest,
      '    apply.go:15: ',
      '        \tError Trace:\tapply.go:15',
      '        \tError:      \tReceived unexpected error:',
      ...[opening, ...rest].map((line) => indent + line),
      '        \tTest:       \tTestStack/eu',
      '--- FAIL: TestStack/eu (12.01s)',
    ]
  }
}

/** Forms that name the resource. */
export const FORMS = {
  '-json': json,
  boxed,
  'boxed, with a wrapped summary': (errors) =>
    errors.flatMap((error) => box(body(error, located, { wrapSummary: true }))),
  '-no-color': plain,
  'Terraform 0.12': (errors) => errors.flatMap((error) => ['', ...body(error, LOCATION), '', '']),
  'Terraform 0.11': legacy,
  colour: (errors) =>
    boxed(errors).map((line) =>
      line.replace(/^[╷│╵]/, '\x1b[31m$&\x1b[0m').replace('Error: ', '\x1b[1m$&\x1b[0m'),
    ),
  GitHub: (errors) =>
    [...plain(errors), '##[error]Process completed with exit code 1.', 'Post job cleanup.'].map(
      (line) => `${STAMP}.1234567Z ${line}`,
    ),
  'gh run view --log': prefixed(`deploy\tRun terraform apply\t${STAMP}.1234567Z `, boxed),
  'PowerShell, with a misread box': (errors) =>
    boxed(errors).map((line) =>
      line.replace(/^╷/, 'Γò╖').replace(/^│/, 'Γöé').replace(/^╵/, 'Γò╡'),
    ),
  'pasted, with no-break spaces': (errors) =>
    plain(errors).map((line) => line.replaceAll(' ', '\u00A0')),
  Schematics: prefixed(' 2031/04/05 06:07:08 Terraform apply | ', plain),
  'Terragrunt, which drops blank lines': (errors) =>
    plain(errors)
      .filter(Boolean)
      .map((line) => `06:07:08.123 STDERR tofu: ${line}`),
  Jenkins: prefixed(`[${STAMP}.123Z] `, boxed),
  'Terratest, boxed': terratestWrapUp(boxed),
  'Terratest, plain': terratestWrapUp(plain),
  'Terratest, 0.11': prefixed(`TestStack ${STAMP}+01:00 command.go:158: `, legacy),
  'Terratest on GitHub, -json': prefixed(`${STAMP}.1234567Z ${TERRATEST}`, json),
  't.Log of each line, -json': prefixed('    apply.go:15: ', json),
  't.Log of each line, boxed': prefixed('    apply.go:15: ', boxed),
  't.Log of each line, plain': prefixed('        vpc_test.go:15: ', plain),
  't.Log of the whole': (errors) =>
    plain(errors)
      .slice(1)
      .map((line, index) => (index === 0 ? '    apply.go:15: ' : ' '.repeat(8)) + line),
  'go test -json': (errors) =>
    prefixed(
      TERRATEST,
      plain,
    )(errors).map((line) =>
      JSON.stringify({ Action: 'output', Test: 'TestStack/eu', Output: `${line}\n` }),
    ),
  Terragrunt: prefixed('06:07:08.123 STDERR [live/eu] terraform: ', boxed),
  'old Terragrunt': prefixed('[terragrunt] [live/eu] 2031/04/05 06:07:08 ', plain),
  'Terragrunt, logfmt': (errors) =>
    boxed(errors).map(
      (line) => `time=${STAMP}Z level=error msg=${JSON.stringify(line)} prefix=[live/eu]`,
    ),
  'Terragrunt, module prefix': prefixed('[live/eu] ', plain),
  'kitchen, boxed': prefixed(' '.repeat(7), boxed),
  'kitchen, plain': prefixed(' '.repeat(7), plain),
  'kitchen, 0.11': prefixed(' '.repeat(7), legacy),
  "kitchen's log file": prefixed(`I, [${STAMP}.123456 #4242]  INFO -- default-aws: `, plain),
  'a prefix that no list knows, boxed': prefixed('web.1  > ', boxed),
  'a prefix that no list knows, plain': prefixed('Step #2 - "apply": ', plain),
  'a Markdown quote': prefixed('> ', plain),
  'pretty-printed -json': (errors) =>
    json(errors).flatMap((line) => JSON.stringify(JSON.parse(line), null, 2).split('\n')),
  provisioner: prefixed('module.a["x"].null_resource.nested[0] (local-exec): ', plain),
}

/** Forms that don't. */
export const FORMS_WITHOUT_ADDRESS = {
  boxed: (errors) => errors.flatMap((error) => box(body(error, []))),
  '-no-color': (errors) => errors.flatMap((error) => ['', ...body(error, [])]),
}
