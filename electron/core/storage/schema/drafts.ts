export const draftsSchema = '';
