/** All that a run of the action lets anyone read. */
export const everythingFrom = ({ log, summary = '', outputs, report }) =>
  [log, summary, JSON.stringify(outputs), JSON.stringify(report)].join('\n')
