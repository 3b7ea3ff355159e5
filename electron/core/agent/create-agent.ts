export function createAgent(_dependencies: object): object {
  return {};
}
