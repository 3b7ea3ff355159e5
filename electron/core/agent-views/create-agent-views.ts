export function createAgentViews(_dependencies: object): object {
  return {};
}
