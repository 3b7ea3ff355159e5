export const publishSchema = '';
