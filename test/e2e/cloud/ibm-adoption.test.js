import { ALB, ALL, BINDING, keyOf, occupied } from '../support/ibm.js'

describe('an object that is not being deleted', () => {
  test.each(ALL)('makes $address already-exists, and is left alone', async (resource) => {
    const { stack, history } = await occupied([resource])

    const { code, outputs, report } = await stack.action({ command: 'apply' })

    expect(code).toBe(1)
    expect(outputs).toMatchObject({ 'failure-class': 'already-exists', attempts: '1' })
    expect(report.failures).toMatchObject([{ nextStep: { alternative: { code: 'adopt' } } }])
    expect(history(resource)).toEqual(['refused'])
    expect(await stack.state()).toEqual([])
  })

  test('is imported under adopt, then updated in place', async () => {
    const { stack, cloud, history } = await occupied(ALL)

    const { outputs, recoveries } = await stack.action({ command: 'apply', adopt: 'ibm_*' })

    expect(outputs).toMatchObject({ outcome: 'recovered' })
    expect(recoveries).toMatchObject(
      ALL.map(() => ({ class: 'already-exists', recovery: 'import' })),
    )
    for (const resource of ALL) {
      expect(history(resource)).toEqual(['refused'])
      expect((await stack.instance(resource.address)).attributes.id).toBe(resource.id)
    }
    expect(cloud.records.get(keyOf(ALB)).crn).toBe('crn:v1:new')
    expect(await stack.plan()).toEqual({})
    expect(stack.leftovers()).toEqual([])
  })

  test('is not imported if that would end in its replacement', async () => {
    const withRole = { ...BINDING, hcl: BINDING.hcl.replace('{', '{\nrole = "Writer"') }
    const { stack, history } = await occupied([withRole])

    const { outputs, summary, report } = await stack.action({ command: 'apply', adopt: '*' })

    expect(outputs).toMatchObject({ outcome: 'failed', 'failure-class': 'already-exists' })
    expect(report.failures).toMatchObject([
      { refusalCode: 'import-unsupported', nextStep: { code: 'import-past-obstacle' } },
    ])
    expect(summary).toContain('role')
    expect(history(BINDING)).toEqual(['refused'])
    expect(await stack.state()).toEqual([])
  })
})
