import { codeOf, messageOf, UserError } from '../support/errors.js'

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a directory',
  EACCES: 'permission is denied',
}

export function cannotRead(name: string, error: unknown): never {
  throw new UserError(`Cannot read ${name}: ${REASONS[codeOf(error) ?? ''] ?? messageOf(error)}.`)
}
