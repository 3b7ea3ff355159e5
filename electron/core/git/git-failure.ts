import { SkillstackError } from '../../../shared/errors.ts';
import { withoutLogin } from './address.ts';

interface Cause {
  code: string;
  /** In what git, ssh and curl print, which is English because git runs under `LC_ALL=C`. */
  pattern: RegExp;
  message: (url: string) => string;
  nextStep: string;
}

const CAUSES: readonly Cause[] = [
  {
    code: 'git-missing',
    pattern: /xcode-select|xcrun: error/,
    message: () => 'Git is not installed on this computer.',
    nextStep: 'Run xcode-select --install in a terminal, then try again.',
  },
  {
    code: 'git-unknown-host',
    pattern: /Host key verification failed/,
    message: (url) => `This computer does not yet trust the server of ${url}.`,
    nextStep: 'Connect to it once with ssh in a terminal and check its key, then try again.',
  },
  {
    code: 'git-login-refused',
    pattern:
      /Authentication failed|could not read (Username|Password)|unable to get password|Permission denied \(|Access denied|error: 40[13]/i,
    message: (url) => `${url} refused the login, or there is no repository at that address.`,
    nextStep:
      'Check the address. If the repository is private, sign in to it once with git or your git app: Skillstack uses that login and never asks for a password.',
  },
  {
    code: 'git-certificate',
    pattern: /certificate/i,
    message: (url) => `The security certificate of ${url} is not trusted.`,
    nextStep: 'Ask whoever runs the server which certificate git needs.',
  },
  {
    code: 'git-offline',
    pattern:
      /Could(n't| not) (resolve|connect)|Failed to connect|unable to (look up|connect)|Connection (refused|reset|timed out|closed)|Operation timed out|is unreachable|No route to host|Empty reply|error: 50[234]/i,
    message: (url) => `${url} cannot be reached.`,
    nextStep: 'Check the address and your connection, then try again.',
  },
  {
    code: 'git-not-found',
    pattern:
      /not (appear to be )?a git repository|repository .*not (found|exported)|not valid: is/i,
    message: (url) => `There is no git repository at ${url}.`,
    nextStep: 'Check the address, and that your account may read it.',
  },
  {
    code: 'git-disk-full',
    pattern: /No space left|quota exceeded/i,
    message: (url) => `The disk is full, so ${url} could not be fetched.`,
    nextStep: 'Free some space and try again.',
  },
];

export function gitFailure(url: string, stderr: string): SkillstackError {
  const shown = withoutLogin(url);
  // Quoted addresses and paths may hold any of the words looked for.
  const cause = CAUSES.find(({ pattern }) => pattern.test(stderr.replaceAll(/ '[^']*'/g, ' ')));
  if (cause) {
    return new SkillstackError(cause.code, cause.message(shown), { nextStep: cause.nextStep });
  }
  const lines = withoutLogin(stderr)
    .trim()
    .split(/[\r\n]+/);
  const said = lines.find((line) => /^(fatal|error):/.test(line)) ?? lines.at(-1);
  return new SkillstackError('git-failed', `Git could not fetch ${shown}. It said: ${said}`, {
    nextStep: 'Check that git clone works with this address.',
  });
}
