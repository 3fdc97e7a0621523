// Random ways to ask for one thing: flags in every spelling, from every source. They are for a stack
// with the variable `v` and the resources `terraform_data.a`, `.b` and `.c`.
import fc from 'fast-check'

const YES = ['1', 't', 'T', 'true', 'True', 'TRUE']
const NO = ['0', 'f', 'F', 'false', 'False', 'FALSE']
const VALUES = ['1', 'a b', 'a"b', "a'b", 'a\\b', '#a', '$a', 'a;b', '-destroy', 'a=b', '(é)', '']

const dashes = fc.constantFrom('-', '-', '--')

const aSwitch = (name) =>
  fc
    .tuple(dashes, fc.constantFrom(undefined, undefined, ...YES, ...NO, ...NO))
    .map(([lead, value]) => ({
      words: [`${lead}${name}${value === undefined ? '' : `=${value}`}`],
      sets: { [name]: !NO.includes(value) },
    }))

const withValue = (name, values, meaningOf = () => ({})) =>
  fc.tuple(dashes, fc.constantFrom(...values), fc.boolean()).map(([lead, value, isJoined]) => ({
    words: isJoined ? [`${lead}${name}=${value}`] : [lead + name, value],
    ...meaningOf(value),
  }))

const mistake = fc
  .constantFrom('-destroy=', '-destroy=no', '-lock=yes', '-lock-timeout=5', '-parallelism=x', '-=')
  .map((word) => ({ words: [word], isWrong: true }))

const flag = fc.oneof(
  { weight: 6, arbitrary: aSwitch('destroy') },
  { weight: 2, arbitrary: aSwitch('refresh-only') },
  { weight: 1, arbitrary: aSwitch('lock') },
  {
    weight: 6,
    arbitrary: withValue(
      'var',
      VALUES.map((text) => `v=${text}`),
      (text) => ({ sets: { value: text.slice(2) } }),
    ),
  },
  {
    weight: 4,
    arbitrary: withValue('target', ['terraform_data.a', 'terraform_data.b'], (address) => ({
      target: address.at(-1),
    })),
  },
  { weight: 1, arbitrary: withValue('parallelism', ['2', '010', '0x4', '+3', '1_0', '0']) },
  { weight: 1, arbitrary: withValue('lock-timeout', ['0', '5s', '1m30s', '.5h']) },
  { weight: 1, arbitrary: fc.constant({ words: ['-no-color'] }) },
  { weight: 1, arbitrary: mistake },
)

const QUOTINGS = [
  (word) => `'${word.replaceAll("'", `'"'"'`)}'`,
  (word) => `"${word.replace(/["\\$]/g, '\\$&')}"`,
  (word) => word.replace(/[ "'\\;()]/g, '\\$&'),
]

const source = fc.record({
  flags: fc.array(flag, { maxLength: 3 }),
  quote: fc.constantFrom(...QUOTINGS),
  gap: fc.constantFrom(' ', '  ', '\t', '\n', '\r\n'),
})

const wordsOf = ({ flags }) => flags.flatMap(({ words }) => words)
const textOf = (one) => wordsOf(one).map(one.quote).join(one.gap)

/** `meaning` is undefined for what is to be refused. */
export const invocations = fc
  .tuple(fc.constantFrom('apply', 'apply', 'destroy'), source, source, source, source)
  .map(([command, own, all, typed, other]) => {
    const flags = [own, all, typed].flatMap((one) => one.flags)
    const set = Object.assign({}, ...flags.map(({ sets }) => sets))
    const destroys = command === 'destroy' || set.destroy
    const isWrong = flags.some((one) => one.isWrong) || (destroys && set['refresh-only'])
    const mode = destroys ? 'destroy' : set['refresh-only'] ? 'refresh-only' : 'normal'
    const targets = [...new Set(flags.flatMap(({ target }) => target ?? []))].sort()
    return {
      command,
      words: wordsOf(typed),
      env: {
        [`TF_CLI_ARGS_${command}`]: textOf(own),
        TF_CLI_ARGS: textOf(all),
        [`TF_CLI_ARGS_${command === 'apply' ? 'destroy' : 'apply'}`]: textOf(other),
      },
      meaning: isWrong ? undefined : { mode, targets, value: set.value },
      // Terraform refuses to be told twice. An input may say so all the same.
      isRedundant: command === 'destroy' && set.destroy,
    }
  })
