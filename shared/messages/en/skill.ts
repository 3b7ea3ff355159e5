export const skill = {} as const;
