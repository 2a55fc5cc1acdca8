// Asks TypeScript's language service, as an editor does, what it offers at each `|`.
import { join } from 'node:path';
import ts from 'typescript';
import { root } from '../../scripts/toolchain/shell.js';

const CASES = [
  ["translate([1, 0, 0], { ease: '|' })", ['cubic.inOut', 'power2.out', 'ease-in'], []],
  ['animator.play(lamp, valuesTo({ | }))', ['power', 'material'], ['name', 'switchOn']],
  ['animator.play([lamp], sequence([valuesTo({ material: { | } })]))', ['opacity'], ['power']],
  ['on(lamp, parallel([valuesTo({ | })]))', ['power'], []],
  ['valuesTo<typeof lamp>({ | })', ['power'], []],
];
const marked = `
import { Animator, type Ease, type Motion, on, parallel, sequence, translate, valuesTo } from 'tweenwarp';
const lamp = { name: '', power: 1, material: { opacity: 1 }, switchOn() {} };
const animator = new Animator();
${CASES.map(([code]) => code).join(';\n')};
// Offers are not demands.
const ease: Ease = String(1);
const loose: Motion[] = [valuesTo({ anything: [1], power: { odd: 2 } }, { ease }), valuesTo<typeof lamp>({ other: 1 })];
animator.play({ unrelated: 1 }, sequence([...loose, valuesTo(lamp.material), valuesTo<typeof lamp>({})]));
`;

const file = join(root, 'tests/package/completed.ts');
const text = marked.replaceAll('|', ' ');
const service = ts.createLanguageService({
  ...ts.sys,
  useCaseSensitiveFileNames: () => true,
  getCompilationSettings: () => ({
    strict: true,
    module: ts.ModuleKind.NodeNext,
    types: [],
    lib: ['lib.es2022.d.ts'],
  }),
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  getScriptFileNames: () => [file],
  getScriptVersion: () => '1',
  getScriptSnapshot: (name) =>
    ts.ScriptSnapshot.fromString(name === file ? text : (ts.sys.readFile(name) ?? '')),
});

test.each(CASES)('%s offers %j, and not %j', (code, offered, left) => {
  const { entries } = service.getCompletionsAtPosition(file, marked.indexOf(code) + code.indexOf('|'), {});
  const names = entries.map(({ name }) => name);
  expect([...offered, ...left].filter((name) => names.includes(name))).toEqual(offered);
});

test('other text and other keys still compile', () => {
  expect(service.getSemanticDiagnostics(file).map(({ messageText }) => messageText)).toEqual([]);
});
