import type { RunRecord } from '../../record/record.js'
import { shortDigest } from '../../support/digest.js'
import type { GitHubContext } from '../context.js'
import { code } from '../summary/markdown.js'
import { renderSummary } from '../summary/summary.js'
import { headline } from '../verdict.js'
import type { GitHub } from './client.js'
import { statusOf } from './problems.js'

/** GitHub's limit is in characters, so counting bytes is on the safe side. */
const COMMENT_BYTES = 65_536
const WORKFLOW_LOGIN = 'github-actions[bot]'
const RESOLVED = '## ✅ Resolved'

/** The pull request's one comment for a label. */
export class LabelComment {
  /** A hidden marker. It has the label's digest, since a raw label could close the HTML comment. */
  private readonly marker: string
  private readonly footer: string

  constructor(
    private readonly github: GitHub,
    private readonly context: GitHubContext,
    private readonly pullNumber: number,
    private readonly record: RunRecord,
  ) {
    // A merge's apply gets its own comment, so the plan's stays as the record of the review.
    const digest = shortDigest(record.label) + (record.merged ? ':merged' : '')
    const link = context.runUrl ? ` · [log](${context.runUrl})` : ''
    this.marker = `<!-- tf-recover:${digest} -->\n`
    this.footer = `\n<sub>tf-recover · ${code(context.sha.slice(0, 7))}${link}</sub>\n`
  }

  /** Writes the summary into the comment, creating it if there is none. */
  async update(): Promise<void> {
    const room = COMMENT_BYTES - Buffer.byteLength(this.marker + this.footer)
    const text = renderSummary(this.record, room)
    try {
      await this.editOrCreate(text)
    } catch (error) {
      if ((statusOf(error) ?? 0) < 500) throw error
      await this.editOrCreate(text)
    }
  }

  /** Marks the comment about an earlier failure as resolved, if there is one. */
  async resolve(): Promise<void> {
    const existing = await this.find()
    if (!existing || existing.body?.startsWith(this.marker + RESOLVED)) return
    const { label } = this.record
    const subject = label === '.' ? 'The earlier failure' : `The earlier failure in ${code(label)}`
    await this.edit(existing.id, `${RESOLVED}\n\n${subject} is gone. ${headline(this.record)}.\n`)
  }

  private async editOrCreate(text: string): Promise<void> {
    const existing = await this.find()
    if (existing && (await this.edit(existing.id, text))) return
    await this.github.request('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', {
      ...this.context.repository,
      issue_number: this.pullNumber,
      body: this.marker + text + this.footer,
      // No automatic retry: if only the reply was lost, it would duplicate the comment.
      request: { retries: 0 },
    })
  }

  /** False if the comment has been deleted meanwhile. */
  private async edit(id: number | bigint, text: string): Promise<boolean> {
    try {
      await this.github.request('PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}', {
        ...this.context.repository,
        comment_id: id,
        body: this.marker + text + this.footer,
      })
      return true
    } catch (error) {
      if (statusOf(error) === 404) return false
      throw error
    }
  }

  /** Checks the author too: anyone can write the marker, and the token can edit any comment. */
  private async find() {
    const comments = await this.github.paginate(
      'GET /repos/{owner}/{repo}/issues/{issue_number}/comments',
      { ...this.context.repository, issue_number: this.pullNumber, per_page: 100 },
      ({ data }) => data.filter(({ body }) => body?.startsWith(this.marker)),
    )
    if (comments.length === 0) return undefined
    const login = await this.ownLogin()
    return comments.findLast(({ user }) => user?.login === login)
  }

  /** The token's login. REST gives it for a personal token, and only GraphQL for an app's. */
  private async ownLogin(): Promise<string> {
    try {
      return (await this.github.request('GET /user')).data.login
    } catch (error) {
      if (![403, 404].includes(statusOf(error) ?? 0)) throw error
    }
    try {
      const query = '{ viewer { login } }'
      const { viewer } = await this.github.graphql<{ viewer: { login: string } }>(query)
      return `${viewer.login.replace(/\[bot\]$/, '')}[bot]`
    } catch {
      return WORKFLOW_LOGIN
    }
  }
}
