import { createClassifier } from '../../../src/diagnose/classify.js'
import { wordAdvice } from '../../../src/messages/advice.js'
import { error } from './support/cases.js'

const classify = createClassifier()
const grant = {
  address: 'a.b',
  kind: 'grant',
  names: [],
  type: 'a',
  change: 'create',
  isNeeded: true,
}

test.each([
  {
    failure: 'an unknown for_each',
    summary: 'Invalid for_each argument',
    detail:
      'The "for_each" set includes values derived from resource attributes that cannot be\ndetermined until apply',
    says: '`max-stages`',
    omits: 'validate',
  },
  {
    failure: 'an unknown count',
    summary: 'Invalid count argument',
    detail:
      'The "count" value depends on resource attributes that cannot be determined until apply',
    says: '`max-stages`',
    omits: 'validate',
  },
  {
    failure: 'a for_each of the wrong type',
    summary: 'Invalid for_each argument',
    detail: 'The "for_each" argument must be a map, or set of strings',
    says: 'validate',
    omits: 'max-stages',
  },
  {
    failure: 'a file that changed during the apply',
    summary: 'Error in function call',
    detail: 'Call to function "file" failed: function returned an inconsistent result.',
    says: 'Write the file before the plan',
    omits: 'validate',
  },
  {
    failure: 'a changed file that shows only as an inconsistent plan',
    summary: 'Provider produced inconsistent final plan',
    says: 'a file that the apply writes',
    omits: 'validate',
  },
  {
    failure: 'a corrupt plugin cache',
    summary: 'Required plugins are not installed',
    detail:
      'the cached package for a/b 1.0.0 (in .terraform/providers) does not match any of the checksums recorded in the dependency lock file',
    says: 'Delete it from the cache',
    omits: 'providers lock',
  },
  {
    failure: 'a bare EOF in init',
    summary: 'unexpected EOF',
    circumstances: { phase: 'init' },
    says: 'dropping connections',
    omits: 'provider version',
  },
  {
    failure: 'a 401 about a reference',
    summary: '401 Unauthorized: monitor 7 is referenced in slos',
    says: 'Remove the reference',
    omits: 'Renew',
  },
  {
    failure: 'a denial that outlasts a fresh grant',
    summary: 'AccessDenied',
    circumstances: { fresh: [grant] },
    says: 'Check that the grant gives the permission',
    omits: 'Renew',
  },
  {
    failure: 'a Lambda zip that is missing, though the role is new',
    summary:
      'reading ZIP file (build/orders.zip): open build/orders.zip: no such file or directory',
    circumstances: { fresh: [{ ...grant, kind: 'identity' }] },
    says: 'build it before the apply',
    omits: 'region',
  },
  {
    failure: 'a file that a remote build lacks',
    summary: 'Error 400: reading the source: open Dockerfile: no such file or directory',
    says: 'Check',
    omits: 'machine',
  },
  {
    failure: 'a subnet that overlaps another',
    summary: "creating EC2 Subnet: InvalidSubnet.Conflict: The CIDR '10.0.1.0/24' conflicts",
    says: '`cidr_block`',
    omits: 'Empty',
  },
  {
    failure: 'a create that AWS refuses',
    summary: 'creating Listener Rule: PriorityInUse',
    says: 'Correct',
    omits: 'Empty',
  },
])('the advice for $failure says $says', ({ summary, detail, circumstances, says, omits }) => {
  const { advice } = classify(error(summary, detail), circumstances)
  const { code, text } = wordAdvice(advice)
  expect(code).toBe('by-rule')
  expect(text).toContain(says)
  expect(text).not.toContain(omits)
})
