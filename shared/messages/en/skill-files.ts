export const skillFiles = {} as const;
