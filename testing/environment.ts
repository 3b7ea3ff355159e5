import { join } from 'node:path';

/** This process's variables, with `home` in place of the developer's own and none of their keys. */
export function isolatedEnvironment(home: string): Record<string, string> {
  const personal = /(_API_KEY|_AUTH_TOKEN|_BASE_URL)$|^XDG_|^OLLAMA_/;
  const kept = Object.entries(process.env).flatMap(([name, value]) =>
    value === undefined || personal.test(name) ? [] : [[name, value]],
  );
  return {
    ...Object.fromEntries(kept),
    HOME: home,
    USERPROFILE: home,
    SKILLSTACK_HOME: join(home, 'skillstack-data'),
    SKILLSTACK_KEYCHAIN: 'off',
  };
}
