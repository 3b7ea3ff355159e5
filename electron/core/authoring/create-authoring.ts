export function createAuthoring(_dependencies: object): object {
  return {};
}
