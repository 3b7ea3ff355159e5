export const teamsSchema = '';
