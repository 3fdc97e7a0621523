import { compact } from 'es-toolkit/array'
import { z } from 'zod'
import type { Diagnostic } from '../diagnose/types.js'
import { cached } from '../support/lazy.js'
import type { UiEvent } from '../terraform/events/events.js'

/** What `terraform test` said of one test file. */
export interface FileResult {
  /** Undefined if the file never finished. */
  status?: string
  /** `isAssertion` marks the errors of a run that got as far as its checks, and failed them. */
  errors: { diagnostic: Diagnostic; isAssertion: boolean }[]
  /** The addresses of what cleanup could not destroy. */
  leftovers: string[]
}

const instances = z.array(z.object({ instance: z.string() })).nullish()

const testEvent = z.object({
  '@testfile': z.string(),
  '@testrun': z.string().optional(),
  test_file: z.object({ status: z.string().optional() }).optional(),
  test_run: z.object({ status: z.string().optional() }).optional(),
  test_cleanup: z.object({ failed_resources: instances }).optional(),
  test_interrupt: z
    .object({ state: instances, states: z.record(z.string(), instances).nullish() })
    .optional(),
})

/** Sorts the events of `terraform test -json` by file. A run's result must come before its errors. */
export class TestResults {
  readonly files = new Map<string, FileResult>()
  private readonly failedRuns = new Set<string>()

  observe(event: UiEvent): void {
    if (event.type === 'text') return
    const { data } = testEvent.safeParse(JSON.parse(event.raw))
    if (!data) return
    const { '@testfile': name, '@testrun': runName } = data
    const file = cached(this.files, name, (): FileResult => ({ errors: [], leftovers: [] }))
    const run = JSON.stringify([name, runName])
    const { test_cleanup: cleanup, test_interrupt: interrupt } = data
    file.status = data.test_file?.status ?? file.status
    if (data.test_run?.status === 'fail') this.failedRuns.add(run)
    const ofRuns = Object.values(interrupt?.states ?? {})
    const left = compact([cleanup?.failed_resources, interrupt?.state, ...ofRuns]).flat()
    file.leftovers.push(...left.map(({ instance }) => instance))
    if (event.type === 'diagnostic' && event.diagnostic.severity === 'error') {
      file.errors.push({ diagnostic: event.diagnostic, isAssertion: this.failedRuns.has(run) })
    }
  }
}
