export const authoringSchema = '';
