const WITHOUT_TAGS = ['application-autoscaling', 'athena', 'budgets', 'iot', 'swf']

/** Answers calls that the provider makes and the emulator lacks. None of them finds an object. */
export function fillGaps(aws) {
  aws.answer('ValidateStateMachineDefinition', { result: 'OK' })
  aws.answer('ListStateMachineVersions', { stateMachineVersions: [] })
  aws.answer(
    ({ service, operation }) =>
      WITHOUT_TAGS.includes(service) && ['ListTagsForResource', 'GET /tags'].includes(operation),
    {},
  )
}
