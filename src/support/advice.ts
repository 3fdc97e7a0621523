/** What a person can do, with something to paste where that helps. */
export interface Advice {
  text: string
  snippet?: { language: 'hcl' | 'yaml' | 'sh' | 'text'; code: string }
  /** Another way, which is second best. */
  alternative?: Advice
}
