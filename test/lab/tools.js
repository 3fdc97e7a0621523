// What the lab is made of, and where each part is once `install.js` has fetched it.
import { homedir } from 'node:os'
import { basename, join, resolve } from 'node:path'

/** Versions of the Kubernetes provider, each named for the behaviour that it is here for. */
export const PROVIDER = {
  legacy: '1.11.3',
  crashesOnImport: '2.5.0',
  forgetful: '2.16.1',
  tainting: '2.23.0',
  latest: '3.1.0',
}

export const HELM_PROVIDER = { previous: '2.17.0', latest: '3.1.2' }

export const AWS_PROVIDER = '6.46.0'

export const GOOGLE_PROVIDER = '7.33.0'

export const AZURE_PROVIDER = '4.74.0'

export const VAULT_PROVIDER = '5.9.0'

const provider = (name, version) => ({
  name: `terraform-provider-${name}`,
  version,
  provider: name,
})

const PACKAGES = {
  terraform: { name: 'terraform', version: '1.15.5', prelink: 'terraform' },
  terraform15: { name: 'terraform', version: '1.5.7' },
  terraform13: { name: 'terraform', version: '1.3.9' },
  terraform012: { name: 'terraform', version: '0.12.31' },
  tofu: { name: 'opentofu', version: '1.11.5', prelink: 'tofu' },
  etcd: { name: 'etcd', version: '3.4.16' },
  kubernetes: { name: 'kubernetes-server', version: '1.34.3' },
  kubectl: { name: 'kubernetes-client', version: '1.34.3' },
  // Its only dependency is a Terraform of no particular version.
  terragrunt: { name: 'terragrunt', version: '1.0.6', alone: true, prelink: 'terragrunt' },
  act: { name: 'act', version: '0.2.87' },
  actionlint: { name: 'actionlint', version: '1.7.12' },
  node24: { name: 'nodejs', version: '24.16.0' },
  // Its server needs these, and its package does not say so.
  moto: { name: 'moto', version: '5.1.22', extras: ['flask==3.1.3', 'flask-cors==6.0.2'] },
  vault: { name: 'vault', version: '1.21.4' },
}

const { legacy, crashesOnImport, forgetful, tainting, latest } = PROVIDER

/** The packages, by what they are needed for. */
export const GROUPS = {
  cluster: [PACKAGES.etcd, PACKAGES.kubernetes],
  terraform: [PACKAGES.terraform, provider('kubernetes', latest)],
  'old-providers': [legacy, crashesOnImport, forgetful, tainting].map((version) =>
    provider('kubernetes', version),
  ),
  engines: [PACKAGES.tofu, PACKAGES.terraform15, PACKAGES.terraform13, PACKAGES.terraform012],
  helm: Object.values(HELM_PROVIDER).map((version) => provider('helm', version)),
  'other-providers': [
    provider('local', '2.9.0'),
    provider('kubectl', '2.1.3'),
    provider('archive', '2.8.0'),
  ],
  aws: [PACKAGES.moto, provider('aws', AWS_PROVIDER)],
  google: [provider('google', GOOGLE_PROVIDER)],
  azure: [provider('azurerm', AZURE_PROVIDER)],
  vault: [PACKAGES.vault, provider('vault', VAULT_PROVIDER)],
  companions: [PACKAGES.kubectl, PACKAGES.terragrunt],
  workflows: [PACKAGES.act, PACKAGES.actionlint, PACKAGES.node24],
  demo: [
    PACKAGES.etcd,
    PACKAGES.kubernetes,
    PACKAGES.terraform,
    PACKAGES.node24,
    provider('kubernetes', latest),
    provider('kubernetes', forgetful),
    provider('helm', HELM_PROVIDER.latest),
  ],
}

function userCache() {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache')
}

export const LAB = resolve(process.env.TF_RECOVER_LAB || join(userCache(), 'tf-recover-lab'))

/**
 * A `filesystem_mirror` of every installed provider, for Terraform and OpenTofu. Its number
 * goes up when the launchers' text changes.
 */
export const MIRROR = join(LAB, 'mirror-5')

/** Terraform's name for this machine, such as `linux_amd64` or `darwin_arm64`. */
export const PLATFORM = `${process.platform}_${process.arch === 'x64' ? 'amd64' : process.arch}`

export const prefixOf = ({ name, version }) => join(LAB, 'tools', `${name}-${version}`)

/** The program in the mirror that starts a provider. */
export function launcherOf(name, version, registry = 'registry.terraform.io') {
  const folder = join(MIRROR, registry, 'hashicorp', name, version, PLATFORM)
  return join(folder, `terraform-provider-${name}_v${version}`)
}

/** What `tune.js` makes of the packages. When that changes, this number and the mirror's go up. */
export const TUNED = join(LAB, 'tuned-3')

export const tunedPrefixOf = (pkg) => join(TUNED, basename(prefixOf(pkg)))

/** The demo and the benchmarks run the programs as they come. */
export const IS_TUNED = 'JEST_WORKER_ID' in process.env

export function program(pkg, name = pkg.name) {
  return join(prefixOf(pkg), 'bin', name)
}

const prelinked = (pkg) =>
  IS_TUNED ? join(tunedPrefixOf(pkg), pkg.prelink) : program(pkg, pkg.prelink)

export const TUNED_NODE = join(tunedPrefixOf(PACKAGES.node24), 'node')

/** The program that runs the action's steps. */
export const ACTION_NODE = IS_TUNED ? TUNED_NODE : program(PACKAGES.node24, 'node')

export const tools = {
  terraform: prelinked(PACKAGES.terraform),
  terraform15: program(PACKAGES.terraform15),
  terraform13: program(PACKAGES.terraform13),
  terraform012: program(PACKAGES.terraform012),
  tofu: prelinked(PACKAGES.tofu),
  kubectl: program(PACKAGES.kubectl, 'kubectl'),
  terragrunt: prelinked(PACKAGES.terragrunt),
  act: program(PACKAGES.act),
  actionlint: program(PACKAGES.actionlint),
  node24: program(PACKAGES.node24, 'node'),
}

export const servers = {
  etcd: program(PACKAGES.etcd),
  apiServer: program(PACKAGES.kubernetes, 'kube-apiserver'),
  controllerManager: program(PACKAGES.kubernetes, 'kube-controller-manager'),
  moto: program(PACKAGES.moto, 'moto_server'),
  vault: program(PACKAGES.vault),
}
