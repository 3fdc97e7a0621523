import { onCleanUp } from '../cleanup.js'
import { providerStacks } from '../provider-stack.js'
import { AWS_PROVIDER } from '../tools.js'
import { ACCOUNT, callMoto, REGION, startMoto } from './moto.js'
import { startFaultProxy } from './proxy.js'

let running

/**
 * An emulated AWS account behind the proxy of `proxy.js`, whose faults it has. A test file has one:
 * every call gives the same.
 */
export function startAws() {
  if (!running) onCleanUp(() => (running = undefined))
  return (running ??= start())
}

/** A stack of the real AWS provider on that account. `provider-stack.js` gives the options. */
export async function createAwsStack(options) {
  return (await startAws()).createStack(options)
}

async function start() {
  const { fence, ...proxy } = await startFaultProxy(() => moto)
  const env = {
    AWS_ACCESS_KEY_ID: 'lab-invented-id',
    AWS_SECRET_ACCESS_KEY: 'lab-invented-key',
    AWS_ENDPOINT_URL: proxy.url,
    AWS_EC2_METADATA_DISABLED: 'true',
    ...fence,
  }
  // The emulator has an SDK inside it, which would otherwise look for credentials of its own.
  const moto = startMoto(env)
  const stacks = providerStacks({
    name: 'aws',
    version: AWS_PROVIDER,
    // With more tries, the SDK would hide the faults.
    settings: { region: REGION, max_retries: 1, s3_use_path_style: true },
    env,
    types: ['aws_caller_identity', 'aws_partition', 'aws_region'],
  })
  const [url, createStack] = await Promise.all([moto, stacks])
  return {
    ...proxy,
    account: ACCOUNT,
    region: REGION,
    env,
    createStack,
    /** Makes or reads an object directly: no fault applies, and no call is listed. */
    call: (...args) => callMoto(url, ...args),
  }
}
