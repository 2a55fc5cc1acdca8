import { bundleOf } from '../support/apps.js';

test('a bundle that only starts the core holds nothing of any feature', async () => {
  const code = await bundleOf("export { isSupported } from 'tweenwarp';");
  // The only classes are the errors of embind.
  expect(code.match(/\bclass(?! (\w+ )?extends Error)[{ ]|new \w*Map\b|must be/g)).toBeNull();
});
