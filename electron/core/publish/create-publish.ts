export function createPublish(_dependencies: object): object {
  return {};
}
