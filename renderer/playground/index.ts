export { LoadedInChats, LoadedInChatsLabel } from './loaded-in-chats.tsx';
export { Transcript } from './transcript.tsx';
