export function createTeams(_dependencies: object): object {
  return {};
}
