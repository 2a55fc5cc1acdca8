// The suites of the features, on build/growing/, where every allocation grows wasm memory.
import usual from './jest.config.js';

export default {
  ...usual,
  roots: ['growing', 'keyframes', 'pose', 'value', 'chase', 'warps', 'sprites', 'three'].map(
    (folder) => `tests/${folder}`,
  ),
  // A browser loads dist/ whatever the mode, and parsers do not use the core.
  testPathIgnorePatterns: ['pixels', 'sprites/parse', 'css-color'],
  moduleNameMapper: {
    '^tweenwarp$': '<rootDir>/build/growing/index.js',
    '^tweenwarp/(\\w+)$': '<rootDir>/build/growing/$1.js',
  },
};
