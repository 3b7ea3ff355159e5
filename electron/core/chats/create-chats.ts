export function createChats(_dependencies: object): object {
  return {};
}
