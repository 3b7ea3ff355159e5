/** A caller of the router that sends this header gets messages as codes. Any other gets English. */
export const MESSAGE_CODES_HEADER = 'x-message-codes';
