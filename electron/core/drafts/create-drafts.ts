export function createDrafts(_dependencies: object): object {
  return {};
}
