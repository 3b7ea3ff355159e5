export function createTransfer(_dependencies: object): object {
  return {};
}
