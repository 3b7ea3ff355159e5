export function createEvals(_dependencies: object): object {
  return {};
}
