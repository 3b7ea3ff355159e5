export const chatsApi = {};
