export const evalsApi = {};
