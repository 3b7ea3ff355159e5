export const chatsSchema = '';
