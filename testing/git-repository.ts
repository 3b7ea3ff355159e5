import { execFileSync } from 'node:child_process';
import { writeFiles, type Files } from './folders.ts';

/** Makes `folder` a git repository on the branch `main`, whatever the developer's own settings. */
export function gitRepository(folder: string, ...initOptions: string[]) {
  const settings = [
    'user.name=Test',
    'user.email=test@example.com',
    'commit.gpgSign=false',
    'tag.gpgSign=false',
    'core.autocrlf=false',
  ].flatMap((setting) => ['-c', setting]);
  const git = (...args: string[]) =>
    execFileSync('git', [...settings, ...args], {
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  git('init', '--initial-branch=main', ...initOptions);
  return {
    folder,
    git,
    /** Writes the files, commits the whole folder and gives the commit's id. */
    commit: (files: Files = {}) => {
      writeFiles(folder, files);
      git('add', '--all');
      git('commit', '--allow-empty', '--message=Change');
      return git('rev-parse', 'HEAD');
    },
  };
}
