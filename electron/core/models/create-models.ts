export function createModels(_dependencies: object): object {
  return {};
}
