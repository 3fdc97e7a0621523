import { advice } from '../../../../src/messages/advice.js'
import { ibmTraits } from '../../../../src/platforms/ibm/traits.js'
import { Platforms } from '../../../../src/platforms/platforms.js'
import { startIbmApi } from '../../../lab/ibm/api.js'
import { bindingKey, createCloud, secretKey } from '../../../lab/ibm/cloud.js'

const SECRET = { cluster: 'prod', name: 'web', namespace: 'ibm-cert-store', crn: 'crn:a' }
const BOUND = { cluster: 'prod', namespace: 'shop', servicename: 'db', serviceid: 'db-id' }
const KEY = secretKey(SECRET)

const alb = (values, rest) => ({
  type: 'ibm_container_alb_cert',
  values: { cluster_id: 'prod', secret_name: 'web', cert_crn: 'crn:a', ...values },
  ...rest,
})
const ALB = alb({ namespace: 'ibm-cert-store' })
const TLS = {
  type: 'ibm_container_ingress_secret_tls',
  values: { cluster: 'prod', secret_name: 'web', secret_namespace: 'ibm-cert-store' },
}
const binding = (values) => ({
  type: 'ibm_container_bind_service',
  values: { cluster_name_id: 'prod', namespace_id: 'shop', ...values },
})

/** A platform on the stand-in API, whose clock runs the next of `steps` in place of each pause. */
async function setUp({ status = 'created', credentials, ...options } = {}) {
  const cloud = createCloud(options)
  cloud.create(KEY, { ...SECRET, status })
  cloud.create(bindingKey(BOUND), BOUND)
  const api = await startIbmApi(cloud)
  const [secrets, steps, controller] = [[], [], new AbortController()]
  let now = 0
  const clock = {
    now: () => now,
    async sleep(ms) {
      now += ms
      if (ms > 0) await steps.shift()?.()
    },
  }
  const env = { ...api.env, ...(credentials?.(api) ?? { IC_API_KEY: api.apiKey }) }
  const context = { env, directory: '.', addSecret: (secret) => secrets.push(secret) }
  const platform = new Platforms({ ...context, clock })
  const locate = (subject = ALB) =>
    platform.locate({ address: 'a.b', providerArguments: async () => ({}), ...subject })
  const observe = async (subject) =>
    (await platform.observe([await locate(subject)], controller.signal))[0]
  const wait = async (subject) =>
    platform.watch(await locate(subject), 'gone', { kind: 'absent' }, controller.signal)
  return { cloud, api, secrets, steps, controller, locate, observe, wait }
}

const noCredentials = { credentials: () => ({}) }

describe('locating', () => {
  test('only the three types that race are handled', () => {
    const types = [ALB.type, TLS.type, binding().type, 'ibm_container_cluster', 'constructor']
    expect(types.map(ibmTraits.owns)).toEqual([true, true, true, false, false])
  })

  test.each([
    ['prod/web/shop', alb({ namespace: 'shop' })],
    ['prod/web/ibm-cert-store', alb({ namespace: null })],
    ['prod/web', alb({}, { providerVersion: '1.16.0' })],
    [undefined, alb({}, { unknown: { namespace: true } })],
    [undefined, alb({ cluster_id: undefined })],
    ['prod/web/ibm-cert-store', TLS],
    ['prod/db/shop', binding({ service_instance_name: 'db' })],
    ['prod/db-id/shop', binding({ service_instance_id: 'db-id' })],
  ])('the import ID is %s, with no credentials, for %j', async (importId, subject) => {
    const { locate } = await setUp(noCredentials)
    expect((await locate(subject)).importId).toBe(importId)
  })

  test.each(['key', 'role'])('a binding with a %s cannot be imported', async (argument) => {
    const { locate } = await setUp()
    const target = await locate(binding({ service_instance_name: 'db', [argument]: 'x' }))
    expect(target.importObstacle).toContain(argument)
  })

  test.each([
    ['1.16.0', true],
    [undefined, true],
    ['1.16.1', false],
    ['1.80.0-beta0', false],
  ])('on provider %s, an upgrade is advised: %s', async (providerVersion, isAdvised) => {
    const { locate } = await setUp()
    const { lastingFix } = await locate({ ...ALB, providerVersion })
    expect(lastingFix).toEqual(isAdvised ? advice('upgrade-ibm-provider', '1.16.1') : undefined)
  })
})

describe('observing', () => {
  describe.each([
    ['v2', ALB],
    ['v1', alb()],
  ])('through the %s API', (_, subject) => {
    test.each([
      ['created', 'present'],
      ['creating', 'present'],
      ['deleting', 'deleting'],
      ['delete_pending', 'deleting'],
      ['delete_failed', 'present'],
      ['deleted', 'absent'],
    ])('the status %s is %s', async (status, kind) => {
      const { observe } = await setUp({ status })
      expect(await observe(subject)).toMatchObject({ kind })
    })
  })

  test('a secret that IBM does not know is absent, whatever its name holds', async () => {
    const { observe, api } = await setUp()
    expect(await observe(alb({ secret_name: 'a&name=web', namespace: null }))).toEqual({
      kind: 'absent',
    })
    expect(api.requests.at(-1).query.name).toBe('a&name=web')
  })

  test('a v1 route that is no longer served does not make a secret absent', async () => {
    const { observe, api } = await setUp()
    api.intercept = ({ path }) => (path.includes('/v1/') ? [404, {}] : undefined)
    expect(await observe(alb())).toMatchObject({ kind: 'present' })
  })

  test('a failed secret is unusable, and another certificate does not match', async () => {
    const { observe } = await setUp({ status: 'create_failed' })
    expect((await observe(alb({ cert_crn: 'crn:b' }))).object).toMatchObject({
      matchesConfiguration: false,
      unusable: { reason: 'its status is create_failed' },
    })
  })

  test.each([
    [{ service_instance_name: 'db' }, 'present'],
    [{ service_instance_id: 'db-id' }, 'present'],
    [{ service_instance_name: 'queue' }, 'absent'],
  ])('the binding %j is %s', async (values, kind) => {
    const { observe, api } = await setUp()
    expect(await observe(binding({ ...values, resource_group_id: 'group' }))).toMatchObject({
      kind,
    })
    expect(api.requests.at(-1).headers['x-auth-resource-group']).toBe('group')
  })

  test('a passing error is tried again', async () => {
    const { observe, api, steps } = await setUp()
    api.intercept = () => [503, {}]
    steps.push(() => (api.intercept = undefined))
    expect(await observe()).toMatchObject({ kind: 'present' })
  })

  test('an API that is out of reach gives an unknown observation', async () => {
    const { observe, api } = await setUp()
    await api.close()
    expect(await observe()).toEqual({
      kind: 'unknown',
      reason: expect.stringContaining('ECONNREFUSED'),
      isPassing: true,
    })
  })
})

describe('signing in', () => {
  test('resources share one token, and every credential is reported as a secret', async () => {
    const { observe, api, secrets } = await setUp()
    await Promise.all([observe(ALB), observe(TLS)])
    expect(api.tokens).toHaveLength(1)
    expect(new Set(secrets)).toEqual(new Set([api.apiKey, api.refreshToken, ...api.tokens]))
  })

  test.each([
    ['an access token', (api) => ({ IC_IAM_TOKEN: `Bearer ${api.issueToken()}` })],
    ['a refresh token', (api) => ({ IC_IAM_TOKEN: 'old', IC_IAM_REFRESH_TOKEN: api.refreshToken })],
  ])('%s will do', async (_, credentials) => {
    const { observe } = await setUp({ credentials })
    expect(await observe()).toMatchObject({ kind: 'present' })
  })

  test('a trusted profile is assumed, since the key itself may see another account', async () => {
    const { observe, api } = await setUp()
    await observe({ ...ALB, providerArguments: async () => ({ iam_profile_id: 'Profile-1' }) })
    expect(api.requests[1].form).toMatchObject({ profile_id: 'Profile-1' })
    expect(api.requests[2].headers.authorization).toBe(`Bearer ${api.tokens[1]}`)
  })

  test('with no credentials it answers unknown, and asks nothing', async () => {
    const { observe, wait, api } = await setUp(noCredentials)
    expect([await observe(), await wait()]).toMatchObject([
      { kind: 'unknown' },
      { kind: 'unknown' },
    ])
    expect(api.requests).toEqual([])
  })

  test("a provider block that cannot be evaluated does not fall back to the environment's key", async () => {
    const { observe, api } = await setUp()
    const providerArguments = () => Promise.reject(new Error('it is ephemeral'))
    expect(await observe({ ...ALB, providerArguments })).toEqual({
      kind: 'unknown',
      reason: 'it is ephemeral',
    })
    expect(api.requests).toEqual([])
  })

  test('a rejected key is sent once, and is not repeated in the reason', async () => {
    const { observe, api } = await setUp()
    api.intercept = ({ form }) => [400, { errorMessage: `${form.apikey} is unknown` }]
    expect(await observe()).toEqual({
      kind: 'unknown',
      reason: 'IBM Cloud IAM answered with status 400',
    })
    expect(api.requests).toHaveLength(1)
  })

  test('a redirect is not followed', async () => {
    const { observe, api } = await setUp()
    const elsewhere = await startIbmApi(createCloud())
    api.intercept = () => [307, {}, { location: `${elsewhere.url}/identity/token` }]
    expect(await observe()).toMatchObject({ kind: 'unknown' })
    expect(elsewhere.requests).toEqual([])
  })
})

describe('waiting', () => {
  test.each([
    ['a secret that ends in a 404', ALB, false],
    ['a secret that ends as deleted', TLS, true],
    ['a binding', binding({ service_instance_name: 'db' }), false],
  ])('for %s lasts from present until gone', async (_, subject, tombstones) => {
    const { wait, cloud, steps } = await setUp({ tombstones })
    const deleteAll = () => [...cloud.records.keys()].forEach(cloud.delete)
    steps.push(() => {}, deleteAll, cloud.finishDeletions)
    expect(await wait(subject)).toEqual({ kind: 'done' })
    expect(steps).toEqual([])
  })

  test('outlasts server errors, throttling, garbage and an expired token', async () => {
    const { wait, cloud, api, steps } = await setUp({ status: 'deleting' })
    const answers = [[500, {}], [429, {}], [200, '<html>'], undefined]
    steps.push(...answers.map((answer) => () => (api.intercept = () => answer)))
    steps.push(api.expireTokens, cloud.finishDeletions)
    expect(await wait()).toEqual({ kind: 'done' })
    expect(steps).toEqual([])
    expect(api.tokens).toHaveLength(2)
  })

  test('ends when a new secret takes the place of the one that was leaving', async () => {
    const { wait, cloud, steps } = await setUp({ status: 'deleting' })
    steps.push(() => cloud.records.set(KEY, { ...SECRET, status: 'created' }))
    expect(await wait()).toEqual({ kind: 'done' })
  })

  test('is hopeless once the deletion has failed', async () => {
    const { wait } = await setUp({ status: 'delete_failed' })
    expect(await wait()).toMatchObject({ kind: 'hopeless' })
  })

  test('gives the last status when its time is up', async () => {
    const { wait, steps, controller } = await setUp({ status: 'deleting' })
    steps.push(() => controller.abort())
    const facts = ['IBM Cloud gives its status as deleting.']
    expect(await wait()).toEqual({ kind: 'unfinished', facts })
  })

  test.each([403, 503])('answers unknown if the API only ever answers %i', async (status) => {
    const { wait, api } = await setUp()
    api.intercept = ({ method }) => (method === 'GET' ? [status, {}] : undefined)
    expect(await wait()).toEqual({ kind: 'unknown', reason: expect.stringContaining(`${status}`) })
  })
})
