// Holds every AWS entry of the table of import IDs to the real provider. `npm run check:import-ids`
// also makes objects and finds them again.
import { startAws } from '../../lab/index.js'
import { AWS_IDS, derivedId, namingAttributes } from './import-id-source.js'

const TYPES = Object.keys(AWS_IDS)

/** Identities that follow from arguments, of types that the provider cannot import by an ID. */
const NOT_IMPORTABLE = [
  'aws_acm_certificate_validation',
  'aws_ec2_image_block_public_access',
  'aws_iot_logging_options',
  'aws_redshift_namespace_registration',
]

/** The SDK makes up a host name for these, so the lab cannot serve them. */
const OWN_HOST =
  /^aws_(s3_bucket|s3_directory_bucket|s3_account_public_access_block|cloudfrontkeyvaluestore_key|mwaa_environment)$/

let aws, schemas, identities

beforeAll(async () => {
  aws = await startAws()
  const { stdout } = await aws
    .createStack({ attached: false })
    .terraform('providers', 'schema', '-json')
  const [provider] = Object.values(JSON.parse(stdout).provider_schemas)
  schemas = provider.resource_schemas
  identities = provider.resource_identity_schemas
})

const attributeOf = (type, name) => schemas[type]?.block.attributes[name]
const isArgument = (attribute) => Boolean(attribute?.required || attribute?.optional)
const argumentsOf = (type) => namingAttributes(type).filter((name) => name !== 'region')
const requiredBy = ({ attributes }) =>
  Object.keys(attributes).filter((name) => attributes[name].required_for_import)

test('each type exists, and its ID is made of plain arguments', () => {
  const isPlain = (attribute) => isArgument(attribute) && typeof attribute.type === 'string'
  const unfit = TYPES.flatMap((type) =>
    argumentsOf(type)
      .filter((name) => !isPlain(attributeOf(type, name)))
      .map((name) => `${type}.${name}`),
  )
  expect(TYPES.filter((type) => !schemas[type])).toEqual([])
  expect(unfit).toEqual([])
})

test('no part that may be left out is computed, and so unknown whenever it is', () => {
  const computed = TYPES.flatMap((type) =>
    [...AWS_IDS[type].matchAll(/\[[^{]*\{(\w+)/g)]
      .filter(([, name]) => attributeOf(type, name).computed)
      .map(([, name]) => `${type}.${name}`),
  )
  expect(computed).toEqual([])
})

test('each type whose identity follows from its arguments has an ID that holds them all', () => {
  const keyed = Object.entries(identities).filter(([type, identity]) =>
    requiredBy(identity).every((name) => name !== 'id' && isArgument(attributeOf(type, name))),
  )
  const lacking = keyed.flatMap(([type, identity]) => {
    const held = namingAttributes(type)
    if (!held) return type
    return requiredBy(identity).flatMap((name) => (held.includes(name) ? [] : `${type}.${name}`))
  })
  expect(lacking.sort()).toEqual(NOT_IMPORTABLE)
})

/** Values whose form the importer checks. */
const SAMPLES = {
  aws_opensearchserverless_access_policy: () => ({ type: 'data' }),
  aws_opensearchserverless_lifecycle_policy: () => ({ type: 'retention' }),
  aws_opensearchserverless_security_config: () => ({ type: 'saml' }),
  aws_opensearchserverless_security_policy: () => ({ type: 'network' }),
  aws_route53_record: () => ({ type: 'TXT' }),
  aws_s3_bucket_acl: () => ({ acl: 'private', expected_bucket_owner: aws.account }),
  aws_secretsmanager_secret_rotation: (arn) => ({ secret_id: arn('secretsmanager', 'secret:') }),
  aws_securityhub_standards_control: (arn) => ({
    standards_control_arn: arn('securityhub', 'control/standard/v/1/'),
  }),
  aws_wafv2_web_acl_rule: (arn) => ({ web_acl_arn: arn('wafv2', 'regional/webacl/name/') }),
}

/** Planned values that each hold `mark`, where they can. */
function sampleOf(type, mark, region) {
  const arn = (service, prefix) => `arn:aws:${service}:${region}:${aws.account}:${prefix}${mark}`
  const sample = (name) => {
    const kind = attributeOf(type, name).type
    if (kind !== 'string') return kind === 'bool' || 1
    if (name === 'queue_url') return `https://sqs.${region}.amazonaws.com/${aws.account}/${mark}`
    return /(^|_)arn$/.test(name) ? arn('lab', 'thing/') : mark
  }
  const values = argumentsOf(type).map((name) => [name, sample(name)])
  const own = attributeOf(type, 'region') && { region }
  return { ...Object.fromEntries(values), ...own, ...SAMPLES[type]?.(arn) }
}

test("the provider takes each ID apart, and asks for that object in the resource's region", async () => {
  const elsewhere = 'eu-west-1'
  const cases = await Promise.all(
    TYPES.filter((type) => !OWN_HOST.test(type)).map(async (type, index) => {
      const mark = `mark${index}x`
      const idIn = (region) => derivedId(aws, type, sampleOf(type, mark, region))
      const isElsewhere = attributeOf(type, 'region') && (await idIn(elsewhere))
      const region = isElsewhere ? elsewhere : aws.region
      return { type, mark, region, id: await idIn(region) }
    }),
  )
  const blocks = cases.map(({ type, id }) => `import {\n  to = ${type}.it\n  id = "${id}"\n}\n`)
  const stack = aws.createStack({ files: { 'main.tf': blocks.join('') } })
  const isRead = ({ service }) => service !== 'sts'
  aws.fail(isRead, { code: 'Refused', status: 418 })

  const { stdout } = await stack.terraform('plan', '-json', '-generate-config-out=generated.tf')

  const errors = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).diagnostic)
    .filter((diagnostic) => diagnostic?.severity === 'error')
    .map(({ summary, detail }) => `${summary} ${detail}`)
  // A malformed ID fails before any call is made. A few types take the refusal for an absence.
  const isRefusal = (text) => /Refused|(StatusCode|status): 418|import non-existent/.test(text)
  expect(errors.filter((text) => !isRefusal(text))).toEqual([])
  expect(errors).toHaveLength(cases.length)

  const misdirected = cases.flatMap(({ type, mark, region }) =>
    aws
      .calls(({ url, body }) => (url + body).includes(mark))
      .filter(
        (call) =>
          /(@|%40)[a-z]{2}-/.test(call.url + call.body) ||
          (attributeOf(type, 'region') && call.region !== region),
      )
      .map((call) => `${type}: ${call.region} ${call.url} ${call.body}`),
  )
  expect(misdirected).toEqual([])
  expect(aws.strays).toEqual([])
})
