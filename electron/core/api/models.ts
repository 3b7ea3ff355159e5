export const modelsApi = {};
