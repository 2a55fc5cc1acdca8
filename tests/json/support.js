import { readFileSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';

const folder = new URL('../fixtures/motions-v1/', import.meta.url);

/** Each stored file's text, by name. */
export const fixtures = Object.fromEntries(
  readdirSync(folder).map((file) => [file.replace('.json', ''), readFileSync(new URL(file, folder), 'utf8')]),
);

export const schema = createRequire(import.meta.url)('tweenwarp/motion.schema.json');

const validate = new Ajv({ strict: true, strictRequired: false, inlineRefs: false }).compile(schema);

/** What the shipped schema finds wrong with a file: null if nothing. */
export const schemaErrors = (json) => (validate(json) ? null : validate.errors);

export const fileOf = (motion) => ({ tweenwarp: 1, motion });
