export function ShareTab(): null {
  return null;
}
