export function createEditing(_dependencies: object): object {
  return {};
}
