export const agentApi = {};
