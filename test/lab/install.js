// A package is installed in a folder of its own, and only then published by making one symbolic
// link. That step is atomic, so a half-finished install is never seen and callers need no lock.
import { execFile } from 'node:child_process'
import fs from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import which from 'which'
import { RELAYED, relayLines } from './plugin/on-demand.js'
import { GROUPS, LAB, launcherOf, PLATFORM, prefixOf, program, tunedPrefixOf } from './tools.js'
import { copyPrelinked, tuneEngine, tuneNode } from './tune.js'
import { quoted } from './util.js'

const STORE = join(LAB, 'store')
const REGISTRIES = ['registry.terraform.io', 'registry.opentofu.org']
const ABANDONED_AFTER_MS = 60 * 60 * 1000

const NO_INSTALLER = `The lab's tools come from conda-forge, and none of micromamba, mamba and conda is on PATH.
Install one, then run this again. The smallest is micromamba, a single file:
  macOS:  brew install micromamba
  others: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html`

/** Installs whatever is missing from the named groups of `tools.js`. */
export async function install(groups = Object.keys(GROUPS), log = console.error) {
  for (const pkg of groups.flatMap(packagesOf)) {
    if (!fs.existsSync(prefixOf(pkg))) {
      const installer = findInstaller()
      log(`Installing ${pkg.name} ${pkg.version} in ${LAB}`)
      await installPackage(installer, pkg)
    }
    if (pkg.prelink) addTuned(pkg, (folder) => tuneEngine(program(pkg, pkg.prelink), folder))
    if (pkg.name === 'nodejs') {
      addTuned(pkg, (folder) => tuneNode(program(pkg, 'node'), folder, tunedPrefixOf(pkg)))
    }
    if (RELAYED.includes(pkg.provider)) {
      addTuned(pkg, (folder) => copyPrelinked(findProviderBinary(pkg), folder))
    }
    if (pkg.provider) addToMirror(pkg)
  }
  removeAbandoned()
}

function packagesOf(group) {
  if (Object.hasOwn(GROUPS, group)) return GROUPS[group]
  throw new Error(`The lab has no group "${group}". It has: ${Object.keys(GROUPS).join(', ')}.`)
}

function findInstaller() {
  // A shell that has been set up for conda often has a function for it, and nothing on PATH.
  const installer = ['micromamba', 'mamba', 'conda', process.env.MAMBA_EXE, process.env.CONDA_EXE]
    .map((name) => name && which.sync(name, { nothrow: true }))
    .find(Boolean)
  if (!installer) throw new Error(NO_INSTALLER)
  return installer
}

async function installPackage(installer, pkg) {
  const link = prefixOf(pkg)
  for (const folder of [STORE, dirname(link)]) fs.mkdirSync(folder, { recursive: true })
  const folder = fs.mkdtempSync(join(STORE, `${basename(link)}-`))
  const prefix = join(folder, 'env')
  const args = ['create', '--yes', '--quiet', '--prefix', prefix]
  args.push('--override-channels', '--channel', 'conda-forge', `${pkg.name}==${pkg.version}`)
  args.push(...(pkg.extras ?? []))
  if (pkg.alone || pkg.provider) args.push('--no-deps')
  try {
    await promisify(execFile)(installer, args, { maxBuffer: Infinity })
    const dangling = fs.lstatSync(link, { throwIfNoEntry: false }) && !fs.existsSync(link)
    if (dangling) fs.rmSync(link, { force: true })
    fs.symlinkSync(prefix, link)
  } catch (error) {
    fs.rmSync(folder, { recursive: true, force: true })
    if (fs.existsSync(link)) return // Another caller was quicker.
    const reason = `${error.stdout ?? ''}${error.message}`
    throw new Error(`Could not install ${pkg.name} ${pkg.version} for ${PLATFORM}.\n${reason}`, {
      cause: error,
    })
  }
}

/** Has `fill` write a draft of the package's tuned folder, which one rename then publishes. */
function addTuned(pkg, fill) {
  const folder = tunedPrefixOf(pkg)
  if (fs.existsSync(folder)) return
  const draft = fs.mkdtempSync(join(STORE, 'tuned-'))
  try {
    fill(draft)
    fs.mkdirSync(dirname(folder), { recursive: true })
    fs.renameSync(draft, folder)
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true })
    // Unless another caller was quicker.
    if (!fs.existsSync(folder)) throw error
  }
}

/**
 * Terraform hashes a provider's package on every command. The mirror therefore holds a short
 * launcher in place of each binary of 50 MB and more.
 */
function addToMirror(pkg) {
  for (const registry of REGISTRIES) {
    const launcher = launcherOf(pkg.provider, pkg.version, registry)
    if (fs.existsSync(launcher)) continue
    const binary = findProviderBinary(pkg)
    const tuned = join(tunedPrefixOf(pkg), basename(binary))
    const draft = join(STORE, `launcher-${process.pid}`)
    const start = RELAYED.includes(pkg.provider)
      ? `#!/bin/bash\n${relayLines(pkg.provider, pkg.version, quoted(tuned))}`
      : '#!/bin/sh\n'
    fs.writeFileSync(draft, `${start}exec ${quoted(binary)} "$@"\n`, { mode: 0o755 })
    fs.mkdirSync(dirname(launcher), { recursive: true })
    fs.renameSync(draft, launcher)
  }
}

/** Old packages keep it in `bin/`, and new ones deep in `plugins/`. */
export function findProviderBinary(pkg) {
  const prefix = prefixOf(pkg)
  const binary = fs
    .readdirSync(prefix, { recursive: true })
    .map((path) => join(prefix, path))
    .filter((path) => basename(path).startsWith(pkg.name))
    .find((path) => fs.statSync(path).isFile() && fs.statSync(path).mode & 0o100)
  if (!binary) throw new Error(`${prefix} holds no provider. Remove it and run this again.`)
  return binary
}

/** Clears what killed installs left: old folders that were never published. */
function removeAbandoned() {
  const links = join(LAB, 'tools')
  if (!fs.existsSync(links) || !fs.existsSync(STORE)) return
  const published = fs
    .readdirSync(links, { withFileTypes: true })
    .filter((entry) => entry.isSymbolicLink())
    .map((link) => basename(dirname(fs.readlinkSync(join(links, link.name)))))
  for (const name of fs.readdirSync(STORE).filter((name) => !published.includes(name))) {
    const changed = fs.statSync(join(STORE, name), { throwIfNoEntry: false })?.mtimeMs
    if (changed < Date.now() - ABANDONED_AFTER_MS) {
      fs.rmSync(join(STORE, name), { recursive: true, force: true })
    }
  }
}
