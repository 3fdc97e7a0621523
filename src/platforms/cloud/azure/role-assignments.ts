// Finds a role assignment whose name the provider makes up. Azure allows only one for a scope, a
// principal and a role, and the provider's data sources can list it.
import { itemsAt, textAt } from '../../../support/json.js'
import { isMasked } from '../../../terraform/plan/plan.js'
import type { Lookup, Reader } from '../../reader.js'
import type { Subject } from '../../target.js'

export type RoleSearch = { kind: 'found'; id: string } | { kind: 'absent' }

const TYPE = 'azurerm_role_assignment'
const ROLES = 'azurerm_role_definition'
/** With it, the ID ends in a tenant, which no argument gives. */
const DELEGATED = 'delegated_managed_identity_resource_id'

export class RoleAssignments {
  private batch: { lookups: Lookup[]; answers: Promise<unknown[]> } | undefined

  constructor(private readonly reader: Reader) {}

  /** Undefined if it is no such resource, or nothing can be told. */
  async search({ address, type, values, unknown }: Subject): Promise<RoleSearch | undefined> {
    if (type !== TYPE || textAt(values, 'name')) return undefined
    if (textAt(values, DELEGATED) !== undefined || isMasked(unknown, [DELEGATED])) return undefined
    const [scope, principal] = [textAt(values, 'scope'), textAt(values, 'principal_id')]
    const roleId = textAt(values, 'role_definition_id')
    const roleName = textAt(values, 'role_definition_name')
    if (!scope || !principal || !(roleId ?? roleName)) return undefined

    const filter = { scope, principal_id: principal }
    const list = await this.lookUp({ address, type: 'azurerm_role_assignments', arguments: filter })
    if (list === undefined) return undefined
    // The list also has what is assigned above and below the scope.
    const atScope = itemsAt(list, 'role_assignments').filter(
      (one) =>
        isSame(textAt(one, 'role_assignment_scope'), scope) &&
        isSame(textAt(one, 'principal_id'), principal),
    )
    const hasRole = async (one: unknown) => {
      const role = guidOf(textAt(one, 'role_definition_id'))
      if (roleId !== undefined) return isSame(role, guidOf(roleId))
      // Asked for by name, a role that does not exist yet would be awaited for five minutes.
      const wanted = { scope, role_definition_id: role }
      const found = await this.lookUp({ address, type: ROLES, arguments: wanted })
      return found === undefined ? undefined : isSame(textAt(found, 'name'), roleName)
    }
    const verdicts = await Promise.all(atScope.map(hasRole))
    const [only, ...others] = atScope.filter((_, index) => verdicts[index])
    if (only === undefined) return verdicts.includes(undefined) ? undefined : { kind: 'absent' }
    const id = textAt(only, 'role_assignment_id')
    return id !== undefined && others.length === 0 ? { kind: 'found', id } : undefined
  }

  /** All that are asked for at once share one plan. */
  private async lookUp(lookup: Lookup): Promise<unknown> {
    const { lookups, answers } = (this.batch ??= this.nextBatch())
    const index = lookups.push(lookup) - 1
    return (await answers)[index]
  }

  private nextBatch() {
    const lookups: Lookup[] = []
    const answers = new Promise((resolve) => setImmediate(resolve)).then(() => {
      this.batch = undefined
      return this.reader.lookUp(lookups).catch(() => [])
    })
    return { lookups, answers }
  }
}

/** One role has an ID under each scope. */
function guidOf(id = ''): string {
  return id.slice(id.lastIndexOf('/') + 1)
}

function isSame(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && a.toLowerCase() === b?.toLowerCase()
}
