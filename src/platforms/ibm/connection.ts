import { readFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { z } from 'zod'
import { textAt } from '../../support/json.js'
import type { PlatformContext } from '../platform.js'

/** Where the provider sends its requests, and as whom. */
export type IbmConnection = Awaited<ReturnType<typeof resolveConnection>>

export type Form = Record<string, string>

/** The regions in which each service has a private endpoint of its own. */
const PRIVATE_IAM = ['us-south', 'us-east']
const PRIVATE_CONTAINERS = [
  ...PRIVATE_IAM,
  ...['eu-gb', 'eu-de', 'jp-tok', 'jp-osa', 'au-syd', 'ca-tor'],
]

/** URLs by variable name, visibility and region. */
const endpointsFile = z.record(z.string(), z.unknown())
const urlsByVisibility = z.record(z.string(), z.record(z.string(), z.string())).optional()

/**
 * Finds credentials and endpoints by the provider's rules: its block first, then the environment.
 * Rejects, with the reason, rather than guess where a credential may go.
 */
export async function resolveConnection(args: Record<string, unknown>, context: PlatformContext) {
  const { env, directory } = context
  const argument = (name: string) => textAt(args, name)
  const variable = (name: string, prefixes = ['IC', 'IBMCLOUD']) =>
    prefixes.map((prefix) => textAt(env[`${prefix}_${name}`])).find(Boolean)
  const withOldNames = ['IC', 'IBMCLOUD', 'BM', 'BLUEMIX']

  const apiKey =
    argument('ibmcloud_api_key') ?? argument('bluemix_api_key') ?? variable('API_KEY', withOldNames)
  const accessToken = (argument('iam_token') ?? variable('IAM_TOKEN'))?.replace(/^Bearer\s+/i, '')
  const refreshToken = argument('iam_refresh_token') ?? variable('IAM_REFRESH_TOKEN')
  const secrets = [apiKey, accessToken, refreshToken].filter((secret) => secret !== undefined)
  for (const secret of secrets) context.addSecret(secret)
  if (secrets.length === 0) {
    throw new Error(
      'there are no IBM Cloud credentials: set IC_API_KEY, or ibmcloud_api_key in the provider block',
    )
  }

  const region = argument('region') ?? variable('REGION', withOldNames) ?? 'us-south'
  const visibility = argument('visibility') ?? variable('VISIBILITY') ?? 'public'
  // For this one setting the environment outranks the block.
  const path =
    variable('ENDPOINTS_FILE_PATH', ['IBMCLOUD', 'IC']) ?? argument('endpoints_file_path')
  const file = path === undefined ? {} : await readEndpoints(resolve(directory, path))

  const endpoint = (name: string, standard: string) => {
    const listed =
      visibility === 'public-and-private' ? undefined : urlsByVisibility.parse(file[name])
    const url = textAt(env[name]) ?? textAt(listed?.[visibility]?.[region]) ?? standard
    return url.replace(/\/$/, '')
  }

  return {
    containersUrl: endpoint('IBMCLOUD_CS_API_ENDPOINT', containersUrl(visibility, region)),
    iamUrl: endpoint('IBMCLOUD_IAM_API_ENDPOINT', iamUrl(visibility, region)),
    region,
    apiKey,
    accessToken,
    refreshToken,
    profile: profileFields(
      argument('iam_profile_id') ?? variable('IAM_PROFILE_ID'),
      argument('iam_profile_name') ?? variable('IAM_PROFILE_NAME'),
      argument('ibmcloud_account_id') ?? variable('ACCOUNT_ID'),
    ),
  }
}

function containersUrl(visibility: string, region: string): string {
  const isPrivate =
    visibility === 'private' ||
    (visibility === 'public-and-private' && PRIVATE_CONTAINERS.includes(region))
  return `https://${isPrivate ? `private.${region}.` : ''}containers.cloud.ibm.com/global`
}

function iamUrl(visibility: string, region: string): string {
  if (!visibility.endsWith('private')) return 'https://iam.cloud.ibm.com'
  return `https://private.${PRIVATE_IAM.includes(region) ? `${region}.` : ''}iam.cloud.ibm.com`
}

/** The IAM form fields that name a trusted profile for the API key to assume. */
function profileFields(id?: string, name?: string, account = ''): Form | undefined {
  if (id !== undefined) return { profile_id: id }
  return name === undefined ? undefined : { profile_name: name, account }
}

async function readEndpoints(path: string): Promise<Record<string, unknown>> {
  try {
    return endpointsFile.parse(JSON.parse(await readFile(path, 'utf8')))
  } catch (cause) {
    throw new Error(`the IBM Cloud endpoints file ${path} cannot be read as JSON`, { cause })
  }
}
