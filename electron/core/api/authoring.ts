export const authoringApi = {};
