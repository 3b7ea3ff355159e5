interface Copy {
  layer: string;
  path: string;
}

const foldersOf = ({ path }: Copy): string[] => path.split(/[\\/]/).slice(0, -1);

/** Names each of these copies by its layer. Those that share one are named by where their paths part. */
export function copyLabels(copies: readonly Copy[]): (copy: Copy) => string {
  return (copy) => {
    const twins = copies
      .filter(({ layer, path }) => layer === copy.layer && path !== copy.path)
      .map(foldersOf);
    if (twins.length === 0) return copy.layer;
    const own = foldersOf(copy);
    const parting = own.findIndex((folder, index) => twins.some((twin) => twin[index] !== folder));
    return `${own.slice(parting).join('/')} (${copy.layer})`;
  };
}
