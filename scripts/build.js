// npm run build
//   -- --quick      without the types
//   -- --sanitized  also build/sanitized/, with a core under sanitizers
import { buildPackage } from './build/package.js';
import { main } from './toolchain/shell.js';

const [quick, sanitized] = ['--quick', '--sanitized'].map((flag) => process.argv.includes(flag));
await main(() => buildPackage({ quick, sanitized }));
