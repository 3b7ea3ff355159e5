export const stackFiles = {} as const;
