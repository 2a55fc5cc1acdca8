// Writes the JSON Schema of motion files, from the same descriptions of steps that tweenwarp/json reads by.
import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';

/** `bundling` is esbuild's options for web/. */
export async function writeSchema(file, bundling) {
  const stdin = {
    contents: "export { motionSchema } from './web/json/file.ts';",
    resolveDir: bundling.absWorkingDir,
  };
  const { outputFiles } = await build({ ...bundling, stdin, format: 'esm', sourcemap: false, write: false });
  const code = Buffer.from(outputFiles[0].contents).toString('base64');
  const { motionSchema } = await import(`data:text/javascript;base64,${code}`);
  writeFileSync(file, JSON.stringify(motionSchema()));
}
