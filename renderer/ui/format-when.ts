export function formatWhen(at: number, timeStyle: 'short' | 'medium' = 'short'): string {
  return new Date(at).toLocaleString('en', { dateStyle: 'medium', timeStyle });
}
