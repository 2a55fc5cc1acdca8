import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { progress, run, which } from './shell.js';

/** macOS keeps browsers off PATH, among the system's applications or the user's. */
function macApplication(paths) {
  const folders = ['/Applications', join(homedir(), 'Applications')];
  return paths.flatMap((path) => folders.map((folder) => join(folder, path))).find(existsSync);
}

function findOrInstall({ variable, programs, applications, debianPackage }) {
  const find = () => process.env[variable] || which(...programs) || macApplication(applications);
  if (!find() && process.getuid?.() === 0 && which('apt-get')) {
    progress(`installing ${debianPackage}`);
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run('apt-get', ['update', '-qq'], { env });
    run('apt-get', ['install', '-y', '-qq', debianPackage], { env });
  }
  const path = find();
  if (path) return path;
  throw new Error(`no browser found: install ${debianPackage}, or set ${variable} to the path of one`);
}

export const chromiumPath = () =>
  findOrInstall({
    variable: 'CHROME_BIN',
    programs: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    applications: ['Google Chrome.app/Contents/MacOS/Google Chrome', 'Chromium.app/Contents/MacOS/Chromium'],
    debianPackage: 'chromium',
  });

export const firefoxPath = () =>
  findOrInstall({
    variable: 'FIREFOX_BIN',
    programs: ['firefox', 'firefox-esr'],
    applications: ['Firefox.app/Contents/MacOS/firefox'],
    debianPackage: 'firefox-esr',
  });
