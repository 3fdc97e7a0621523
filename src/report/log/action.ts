import * as core from '@actions/core'
import { occasionalProgress, type Log } from '../../runtime/log.js'
import type { UiEvent } from '../../terraform/events/events.js'
import { renderEvent } from '../../terraform/events/render.js'
import { outputDrained } from '../stdio.js'
import { inert, oneLine } from '../text.js'
import { describeWait } from '../verdict.js'
import { masksFor } from './masks.js'

/** The log of a workflow step. */
export class ActionLog implements Log {
  private inGroup = false
  private readonly masked = new Set<string>()

  readonly drained = outputDrained
  readonly progress = occasionalProgress((wait) => this.info(describeWait(wait)))

  group(title: string): void {
    this.endGroup()
    core.startGroup(inert(oneLine(title)))
    this.inGroup = true
  }

  endGroup(): void {
    if (this.inGroup) core.endGroup()
    this.inGroup = false
  }

  output(event: UiEvent): void {
    const text = renderEvent(event)
    if (text !== undefined) this.print(text)
  }

  info(text: string): void {
    this.print(`tf-recover: ${text}`)
  }

  mask(secret: string): void {
    for (const mask of masksFor(secret)) {
      if (!this.masked.has(mask)) core.setSecret(mask)
      this.masked.add(mask)
    }
  }

  print(text: string): void {
    core.info(inert(text))
  }
}
