export { explain } from './explain.js';
export type { ExplainedLayer, ExplainedState, Explanation } from './explanation.js';
