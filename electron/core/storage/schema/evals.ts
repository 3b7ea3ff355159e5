export const evalsSchema = '';
