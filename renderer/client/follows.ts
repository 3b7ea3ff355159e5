/** For the `meta` of a query whose answer changes with the skills on disk or with a stack. */
export const FOLLOWS_LIBRARY = { follows: ['library'] };
