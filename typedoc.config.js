// The API reference: Markdown for the manual, written from the types and their comments.
import { readFileSync } from 'node:fs';
import { Converter, ReflectionKind } from 'typedoc';

const { exports } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));

/** TypeDoc takes a function that a constant holds, such as `warps.liquid`, for a variable without a comment. */
function listFunctionsAsSuch({ converter }) {
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const variable of project.getReflectionsByKind(ReflectionKind.Variable)) {
      const signatures = variable.type?.declaration?.signatures;
      if (!signatures) continue;
      for (const signature of signatures) Object.assign(signature, { parent: variable, name: variable.name });
      Object.assign(variable, { kind: ReflectionKind.Function, signatures, type: undefined });
    }
  });
}

// Coordinates and colour channels, for which the comment on the whole says all.
const components = Object.entries({
  'tweenwarp.Attachable.rotation': 'z',
  'tweenwarp.Axes': 'xyz',
  'tweenwarp.ChaseOptions.velocity': 'xyz',
  'tweenwarp.ColorValue': 'rgb',
  'tweenwarp.GridOptions.origin': 'xy',
  'tweenwarp.LensOptions.center': 'xy',
  'tweenwarp.Orientation': 'xyz',
  'tweenwarp.Point': 'xy',
  'tweenwarp.RippleOptions.center': 'xy',
  'tweenwarp.StaggerOptions.from': 'xyz',
  'tweenwarp.TwirlOptions.center': 'xy',
  'tweenwarp.Vec3': 'xyz',
  'tweenwarp/three.FramingOptions.direction': 'xyz',
}).flatMap(([type, letters]) => [...letters].map((letter) => `${type}.__type.${letter}`));

export default {
  entryPoints: Object.values(exports)
    .filter((entry) => entry.import)
    .map((entry) => entry.import.default.replace(/^.*\/(.*)\.js$/, 'web/$1.ts')),
  name: 'API reference',
  readme: 'none',
  excludeInternal: true,
  excludeProtected: true,
  excludeExternals: true,
  disableSources: true,
  // The build runs the type checker.
  skipErrorChecking: true,
  logLevel: 'Warn',

  validation: { notDocumented: true },
  requiredToBeDocumented: [
    'Module',
    'Namespace',
    'Variable',
    'Function',
    'Class',
    'Constructor',
    'Interface',
    'Property',
    'Method',
    'GetSignature',
    'TypeAlias',
  ],
  intentionallyNotDocumented: components,
  // These only help editors to complete code.
  intentionallyNotExported: ['GoalsFor', 'Loose', 'UnknownProps'],

  plugin: ['typedoc-plugin-markdown', listFunctionsAsSuch],
  out: 'docs/reference',
  entryFileName: 'index',
  hidePageHeader: true,
  useCodeBlocks: true,
  expandParameters: true,
  expandObjects: true,
  sortEntryPoints: false,
  groupOrder: [
    'Classes',
    'Functions',
    'Namespaces',
    'Variables',
    'Constructors',
    'Properties',
    'Accessors',
    'Methods',
    '*',
  ],
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeAliasPropertiesFormat: 'table',
  propertyMembersFormat: 'table',
  typeDeclarationFormat: 'table',
  indexFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideSources: true },
};
