// A private copy of an apply's files, so that its stack can be destroyed after the test has changed
// or removed them. Each file is stored under its absolute path, so relative paths work.
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { compact, uniq } from 'es-toolkit/array'
import { mapValues } from 'es-toolkit/object'
import { sha256 } from '../../support/digest.js'
import { isWithin, realPathOf, textIfThere } from '../../support/directory.js'
import { unlessThrown } from '../../support/errors.js'
import { itemsAt, textAt, tryParseJson } from '../../support/json.js'
import type { Flag } from '../../terraform/arguments/flags.js'
import { dataDirectory, type WorkingDirectory } from '../../terraform/hcl/configuration.js'

/** How an apply was called. It holds credentials. */
export interface Recipe extends WorkingDirectory {
  /** The real executable. */
  file: string
  cwd: string
  /** The apply's flags that a destroy needs too. */
  flags: Flag[]
  /** For a state that `terraform test` left: the test file and `run` block that it belongs to. */
  testRun?: { file: string; run: string }
}

/** The run's workspace, and when the suite began. */
export interface SuiteOrigin {
  root: string
  openedAt: number
}

interface Kept extends Recipe {
  /** The files and directories that were copied. */
  roots: string[]
  fingerprint: string
}

/** These are large, so they are symlinked. Only the stack's own data directory is copied. */
const NOT_COPIED = /^(\.git|\.terraform|\.terragrunt-cache|node_modules)$/
/** Files of this size are hard-linked: they are providers or archives, never edited in place. */
const LINKED_BYTES = 1 << 20
const DECIDES = /\.(tf|tofu|tfvars)(\.json)?$|^\.terraform\.lock\.hcl$/

export class StackCopy {
  private readonly files: string
  private readonly recipeFile: string

  constructor(readonly folder: string) {
    this.files = path.join(folder, 'files')
    this.recipeFile = path.join(folder, 'recipe.json')
  }

  /** Where the copy has `file`. */
  pathOf(file: string): string {
    return path.join(this.files, file)
  }

  /** Replaces the copy's paths in a text with the original ones, which the user knows. */
  withOriginalPaths(text: string): string {
    return text.replaceAll(this.files, '')
  }

  make(recipe: Recipe, { root, openedAt }: SuiteOrigin): void {
    const { directory, env, flags } = recipe
    // In a container, a directory of the image looks new once anything below it is written.
    const bases = compact([root, tmpdir(), '/tmp', env.RUNNER_TEMP]).flatMap((one) => [
      one,
      realPathOf(one),
    ])
    // Files that the suite created are copied too, because the suite may remove them again.
    const isNew = (file: string) =>
      bases.some((base) => isWithin(path.dirname(file), base)) &&
      (unlessThrown(() => fs.statSync(file).birthtimeMs) ?? 0) > openedAt &&
      !isWithin(this.folder, file)
    const modules = modulesOf(recipe)
    const around = [directory, ...modules].flatMap((one) => ancestorsOf(one).filter(isNew))
    // New files named in the environment or in flags, such as a kubeconfig or credentials.
    const values = [...Object.values(env), ...flags.map(({ value }) => value?.replace(/^.*?=/, ''))]
    const named = values.flatMap((value = '') =>
      path.isAbsolute(value) && isNew(value) ? value : [],
    )
    const all = [dataDirectory(recipe), directory, ...modules, ...around, ...named]
    const roots = uniq(all.map((one) => path.resolve(one))).filter(canBeCopied)
    fs.mkdirSync(this.files, { recursive: true, mode: 0o700 })
    // Copy the innermost roots first, because an outer directory may only symlink to them.
    for (const one of roots.toSorted((a, b) => b.length - a.length)) this.copy(one, roots)
    const kept: Kept = {
      ...{ ...recipe, roots, fingerprint: fingerprintOf(recipe) },
      flags: flags.map((flag, index) => this.withOwnFile(flag, directory, index)),
    }
    fs.writeFileSync(this.recipeFile, JSON.stringify(kept), { mode: 0o600 })
  }

  /** The original recipe, if the stack's directory is unchanged and the destroy can run there. */
  inPlace(): Recipe | undefined {
    const kept = this.read()
    const isThere = [kept.cwd, ...kept.roots].every((one) => fs.existsSync(one))
    return isThere && unlessThrown(() => fingerprintOf(kept)) === kept.fingerprint
      ? kept
      : undefined
  }

  /** Prepares the copy for running Terraform, and returns the recipe to run it with. */
  open(): Recipe {
    const kept = this.read()
    const [directory, data] = [this.pathOf(kept.directory), this.pathOf(dataDirectory(kept))]
    // Symlink whatever was not copied, so that relative paths still reach it.
    for (const above of ancestorsOf(kept.directory)) {
      for (const name of unlessThrown(() => fs.readdirSync(above)) ?? []) {
        const file = path.join(above, name)
        unlessThrown(() => fs.symlinkSync(file, this.pathOf(file)))
      }
    }
    const relocate = this.relocator(kept.roots.filter((root) => !fs.existsSync(root)))
    const flags = kept.flags.map(({ name, value = '' }) => ({
      name,
      value: name === 'var' ? relocate(value) : value,
    }))
    const variableFiles = flags.flatMap(({ name, value }) => (name === 'var-file' ? value : []))
    const sources = fs.readdirSync(directory).filter((name) => DECIDES.test(name))
    const texts = [path.join(data, 'terraform.tfstate'), manifestIn(data), ...variableFiles]
    for (const file of [...texts, ...sources.map((name) => path.join(directory, name))]) {
      const text = textIfThere(file)
      if (relocate(text) === text) continue
      // Remove the file first: it may be a hard link to the original.
      fs.rmSync(file)
      fs.writeFileSync(file, relocate(text), { mode: 0o600 })
    }
    const env = { ...mapValues(kept.env, (value) => value && relocate(value)), TF_DATA_DIR: data }
    const hasOwnCwd = kept.cwd !== kept.directory && fs.existsSync(kept.cwd)
    return { ...kept, directory, cwd: hasOwnCwd ? kept.cwd : directory, env, flags }
  }

  remove(): void {
    fs.rmSync(this.folder, { recursive: true, force: true })
  }

  private read(): Kept {
    return JSON.parse(fs.readFileSync(this.recipeFile, 'utf8')) as Kept
  }

  /** Gives a function that points each mention of these paths at the copy. */
  private relocator(gone: readonly string[]): (text: string) => string {
    if (gone.length === 0) return (text) => text
    const escaped = gone.map((one) => one.replace(/[^\w/]/g, '\\$&')).join('|')
    const mention = new RegExp(`(?<![\\w./-])(?:${escaped})(?![\\w.-])`, 'g')
    return (text) => text.replace(mention, (file) => this.pathOf(file))
  }

  /** Copies a `-var-file`, because a test may overwrite it with the next call's variables. */
  private withOwnFile(flag: Flag, directory: string, index: number): Flag {
    if (flag.name !== 'var-file' || flag.value === undefined) return flag
    // Keep the base name: Terraform uses the extension to recognise JSON.
    const value = path.join(this.folder, `${index}-${path.basename(flag.value)}`)
    fs.writeFileSync(value, fs.readFileSync(path.resolve(directory, flag.value)), { mode: 0o600 })
    return { ...flag, value }
  }

  private copy(source: string, roots: readonly string[]): void {
    const target = this.pathOf(source)
    const isFile = fs.statSync(source).isFile()
    fs.mkdirSync(isFile ? path.dirname(target) : target, { recursive: true })
    if (isFile) {
      copyFile(source, target)
      return
    }
    for (const entry of fs.readdirSync(source, { withFileTypes: true })) {
      const file = path.join(source, entry.name)
      // Do not copy the copy: the temporary directory may be inside the stack's directory.
      if (roots.includes(file) || isWithin(this.folder, file)) continue
      // A parallel test may remove a file meanwhile. If the stack needs it, the destroy will fail.
      unlessThrown(() => {
        const isLink = entry.isSymbolicLink() || NOT_COPIED.test(entry.name)
        const status = fs.statSync(file)
        if (status.isFile()) copyFile(file, this.pathOf(file))
        else if (isLink)
          fs.symlinkSync(this.linkTo(fs.realpathSync(file), roots), this.pathOf(file))
        else if (status.isDirectory()) this.copy(file, roots)
      })
    }
  }

  private linkTo(file: string, roots: readonly string[]): string {
    const isCopied = (root: string) =>
      isWithin(file, root) &&
      !path
        .relative(root, file)
        .split('/')
        .some((one) => NOT_COPIED.test(one))
    return roots.some(isCopied) ? this.pathOf(file) : file
  }
}

/** False for sockets and pipes. */
function canBeCopied(file: string): boolean {
  const status = unlessThrown(() => fs.statSync(file))
  return status !== undefined && (status.isFile() || status.isDirectory())
}

function copyFile(source: string, target: string): void {
  const isLarge = fs.statSync(source).size >= LINKED_BYTES && !source.includes('.tfstate')
  if (isLarge) unlessThrown(() => fs.linkSync(fs.realpathSync(source), target))
  if (!fs.existsSync(target)) fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE)
}

const manifestIn = (data: string) => path.join(data, 'modules', 'modules.json')

/** The directories of the installed modules, by the keys that `init` has given them. */
export function installedModules(stack: WorkingDirectory): Map<string, string> {
  const entries = itemsAt(tryParseJson(textIfThere(manifestIn(dataDirectory(stack)))), 'Modules')
  const directoryOf = (one: unknown) => path.resolve(stack.directory, textAt(one, 'Dir') ?? '.')
  return new Map(entries.map((one) => [textAt(one, 'Key') ?? '', directoryOf(one)]))
}

function modulesOf(stack: WorkingDirectory): string[] {
  const directories = [...installedModules(stack).values()]
  return directories.flatMap((one) => unlessThrown(() => fs.realpathSync(one)) ?? [])
}

/** A digest of the files that decide what a destroy would do, and to which state. */
function fingerprintOf(stack: WorkingDirectory): string {
  const data = dataDirectory(stack)
  const sources = uniq([stack.directory, ...modulesOf(stack)]).flatMap((folder) =>
    fs.readdirSync(folder).flatMap((name) => (DECIDES.test(name) ? path.join(folder, name) : [])),
  )
  const files = [...sources.sort(), path.join(data, 'terraform.tfstate')]
  const hasProviders = fs.existsSync(path.join(data, 'providers'))
  return sha256(JSON.stringify([hasProviders, files.map((file) => [file, textIfThere(file)])]))
}

function ancestorsOf(file: string): string[] {
  const parent = path.dirname(file)
  return parent === file ? [] : [parent, ...ancestorsOf(parent)]
}
