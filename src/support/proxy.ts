import { BlockList, isIP } from 'node:net'
import { cached } from './lazy.js'

/** undici's `Response` and Node's are two classes of one shape. */
type Reply = Pick<Response, 'status' | 'url' | 'headers' | 'body' | 'text' | 'arrayBuffer'>

export type Fetch = (url: string, request?: RequestInit) => Promise<Reply>

const LOOPBACK = ['127.0.0.0/8', '::1']

/**
 * The proxy that the environment names for a URL, by Go's rules, which every provider uses. Node's
 * libraries differ: their `NO_PROXY` has no address ranges, and they proxy loopback.
 */
export function proxyFor(target: string, env: NodeJS.ProcessEnv): string | undefined {
  const variable = (name: string) => env[name] || env[name.toLowerCase()] || undefined
  const isSecure = /^https:/i.test(target)
  const proxy = variable(isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY')
  if (proxy === undefined) return undefined
  const { hostname, port } = new URL(target)
  const host = hostname.replace(/^\[|\]$/g, '')
  const exemptions = [...LOOPBACK, ...(variable('NO_PROXY') ?? '').toLowerCase().split(',')]
  const isExempt = (entry: string) => exempts(entry.trim(), host, port || (isSecure ? '443' : '80'))
  if (host === 'localhost' || exemptions.some(isExempt)) return undefined
  return proxy.includes('://') ? proxy : `http://${proxy}`
}

/** A `fetch` that goes through the environment's proxy, which Node's own does not. */
export function proxiedFetch(env: NodeJS.ProcessEnv): Fetch {
  const routes = new Map<string, Promise<Fetch>>()
  return async (url, request) => {
    const proxy = proxyFor(url, env)
    const send = proxy === undefined ? fetch : await cached(routes, proxy, () => through(proxy))
    return send(url, request)
  }
}

async function through(proxy: string): Promise<Fetch> {
  // An undici agent works only with the `fetch` of the same undici version.
  const undici = await import('undici')
  const dispatcher = new undici.ProxyAgent(proxy)
  return (url, request) => undici.fetch(url, { ...request, dispatcher })
}

function exempts(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true
  const [, bracketed, plain, onlyPort = port] =
    /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(entry) ?? []
  const name = bracketed ?? plain ?? entry
  if (name === '' || onlyPort !== port) return false
  if (isIP(host)) return isInRange(host, name)
  const domain = name.replace(/^\*\./, '.')
  return host === domain || host.endsWith(domain.startsWith('.') ? domain : `.${domain}`)
}

/** `range` is one address, or a CIDR block. */
function isInRange(address: string, range: string): boolean {
  const [family, width] = isIP(address) === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const)
  const [, first = '', bits = width] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? []
  if (isIP(first) !== isIP(address) || Number(bits) > width) return false
  const list = new BlockList()
  list.addSubnet(first, Number(bits), family)
  return list.check(address, family)
}
