import { configurationDifferences } from '../../../../src/terraform/hcl/differences.js'

const root = (files) =>
  new Map([['', Object.entries(files).map(([file, text]) => ({ file, text }))]])
const between = (before, after, file = 'main.tf') =>
  configurationDifferences(root({ [file]: before }), root({ [file]: after }))
const local = (expression) => `locals {\n  it = ${expression}\n}\n`

test.each([
  ['[1,2]', '[\n  1, # one\n  2, // two\n]'],
  ['{a=1,b=2}', '{\r\n  a = 1\r\n  b = 2 /* } */\r\n}'],
  ['"${f(a,"}")}"', '"${ f(a, "}") }"'],
  ['<<-EOT\n  a\n   b\n  EOT', '<<-END\n    a\n     b\nEND'],
  ['1-2', '1 - 2'],
  ['(a ? b : c)', '(\n  a\n  ? b\n  : c\n)'],
])('%j is %j', (before, after) => {
  expect(between(local(before), local(after))).toEqual([])
})

test.each([
  ['"a b"', '"a  b"'],
  ['"a # b"', '"a # c"'],
  ['"\\" # b"', '"\\" # c"'],
  ['"$${ a}"', '"$${a}"'],
  ['"${f("a b")}"', '"${f("ab")}"'],
  ['<<-EOT\n  # a\n  EOT', '<<-EOT\n  # b\n  EOT'],
  ['<<EOT\nEOT2\n# a\nEOT', '<<EOT\nEOT2\n# b\nEOT'],
  ['[a, -b]', '[a - b]'],
  ['a-b', 'a - b'],
  ['provider::a::b(1)', 'provider::a::c(1)'],
])('%j is not %j', (before, after) => {
  expect(between(local(before), local(after))).toEqual(['local.it differs.'])
})

test('the order of blocks and arguments makes no difference, but that of provisioners does', () => {
  const [a, b] = ['provider "p" {\n alias = "a"\n x = 1\n}\n', 'provider p {\n x = 2\n}\n']
  expect(between(a + b, `${b}provider "p" {\n x = 1\n alias = "a"\n}`)).toEqual([])
  expect(between(a + b, a.replace('1', '2') + b.replace('2', '1'))).toHaveLength(1)
  const resource = (...types) =>
    `resource "a" "b" {\n${types.map((type) => `provisioner "${type}" {}\n`).join('')}}`
  expect(between(resource('x', 'y'), resource('y', 'x'))).toEqual([
    'resource "a" "b" differs in provisioner.',
  ])
})

test('names what is new and what is gone, and passes over descriptions', () => {
  const output = (name, text) => `output "${name}" {\n value = 1\n description = "${text}"\n}\n`
  expect(between(output('a', 'x') + output('b', 'x'), output('a', 'y') + output('c', 'x'))).toEqual(
    ['output "b" is gone.', 'output "c" is new.'],
  )
})

test('compares JSON by its content', () => {
  expect(between('{"a":1}', '{ "a": 1 }', 'x.tf.json')).toEqual([])
  expect(between('{"a":1}', '{"a":2}', 'x.tf.json')).toEqual(['x.tf.json differs.'])
})
