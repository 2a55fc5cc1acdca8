import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { progress, run, which } from './shell.js';

/** macOS keeps browsers off PATH, among the system's applications or the user's. */
function macApplication(paths) {
  const folders = ['/Applications', join(homedir(), 'Applications')];
  return paths.flatMap((path) => folders.map((folder) => join(folder, path))).find(existsSync);
}

function installIfRoot(debianPackage) {
  if (process.getuid?.() !== 0 || !which('apt-get')) return;
  progress(`installing ${debianPackage}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', debianPackage], { env });
}

function findOrInstall({ variable, programs, applications, debianPackage }) {
  const find = () => process.env[variable] || which(...programs) || macApplication(applications);
  if (!find()) installIfRoot(debianPackage);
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

const MAC_JSC = '/System/Library/Frameworks/JavaScriptCore.framework/Versions/Current/Helpers/jsc';

/** The shell of JavaScriptCore, Safari's engine. None where it cannot be installed. */
export function jscPath() {
  const find = () => process.env.JSC_BIN || which('jsc') || [MAC_JSC].find(existsSync);
  try {
    // Debian 13 dropped the version from the package's name.
    if (!find()) installIfRoot('^libjavascriptcoregtk(-4.0)?-bin$');
  } catch (error) {
    progress(`JavaScriptCore could not be installed: ${error.message}`);
  }
  return find();
}
