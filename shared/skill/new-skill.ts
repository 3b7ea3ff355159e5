/** Starts the path that stands for a skill which is in no layer yet. */
export const NEW_SKILL_PREFIX = 'new:';
