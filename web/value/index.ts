export { type ColorValue, colorTo } from './color-to.js';
export { fadeTo } from './fade-to.js';
export { type ValueGoals, set, valuesTo } from './property-steps.js';
