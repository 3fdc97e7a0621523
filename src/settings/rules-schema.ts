import { z } from 'zod'
import { FAILURE_CLASSES } from '../diagnose/types.js'
import { ATTRIBUTE_PATH } from '../platforms/readiness-rule.js'

export const RULES_VERSION = 1

const text = z.string().trim().min(1, 'must not be empty')

const rule = z
  .strictObject({
    id: text
      .regex(/^[\w.-]+$/, 'may hold only letters, digits, dots, hyphens and underscores')
      .optional()
      .describe('Names the rule in reports and in flake history.'),
    class: z
      .enum(FAILURE_CLASSES)
      .exclude(['unknown'])
      .describe('What kind of failure this is, which decides the recovery.'),
    message: text
      .optional()
      .describe('A regular expression (RE2) to find in the error, ignoring case.'),
    contains: text.optional().describe('Plain text to find in the error, ignoring case.'),
    'resource-type': text
      .optional()
      .describe('Only for resources of this type. `*` is the only wildcard.'),
    address: text
      .optional()
      .describe('Only for this resource or module, and what it holds. `*` is the only wildcard.'),
    reason: text.optional().describe('The cause, in one plain sentence.'),
    advice: text.optional().describe('What a person should do about it.'),
  })
  .refine(({ message, contains }) => (message === undefined) !== (contains === undefined), {
    error: 'needs either `message` or `contains`, and not both',
  })
  .meta({ oneOf: [{ required: ['message'] }, { required: ['contains'] }] })
export type RuleEntry = z.infer<typeof rule>

const value = z.union([text, z.number(), z.boolean()], {
  error: 'must be text, a number, true or false',
})

const readiness = z.strictObject({
  type: text
    .regex(/^[\w*-]*$/, 'must be a resource type such as acme_kiln, with no name after it')
    .describe('The resource type. `*` is the only wildcard.'),
  attribute: z
    .string()
    .trim()
    .regex(ATTRIBUTE_PATH, 'must be a name or a path, such as status or status[0].phase')
    .describe('The attribute that shows the status. A refresh must update it.'),
  ready: z
    .array(value)
    .min(1, 'must list at least one value')
    .describe("The values at which the provider's own create stops waiting."),
  failed: z.array(value).describe('The values from which the object will not become ready.'),
  deleting: z.array(value).optional().describe('The values that mean it is being deleted.'),
})
export type ReadinessEntry = z.infer<typeof readiness>

/** The keys that an entry of each section may have. */
export const SECTION_KEYS = {
  rules: Object.keys(rule.shape),
  readiness: Object.keys(readiness.shape),
}

/** The rules file. `schema/rules.json` is generated from it. */
export const rulesFile = z
  .strictObject({
    version: z.literal(RULES_VERSION).describe('The version of this format.'),
    rules: z.array(rule).nullish().describe('Tried in order, before the built-in rules.'),
    readiness: z
      .array(readiness)
      .nullish()
      .describe('How to tell that an object is ready. Tried in order, before what is built in.'),
  })
  .meta({ title: 'tf-recover rules' })
