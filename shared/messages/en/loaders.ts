export const loaders = {} as const;
