// What each folder of src/ may import, besides itself.
const CORE = [
  'base',
  'netlist',
  'parts',
  'document',
  'elaborate',
  'engine',
  'simulation',
  'schematic',
  'formats',
];
const MAY_IMPORT = {
  base: [],
  netlist: ['base'],
  parts: ['base', 'netlist'],
  document: ['base', 'parts'],
  elaborate: ['base', 'netlist', 'parts', 'document'],
  engine: ['base', 'netlist'],
  simulation: ['base', 'netlist', 'parts', 'document', 'elaborate', 'engine'],
  schematic: ['base', 'document', 'parts'],
  formats: CORE,
  node: CORE,
  app: CORE,
};

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([folder, allowed]) =>
      rule(
        `${folder}-imports`,
        { path: `^src/${folder}/` },
        { path: '^src/', pathNot: `^src/(${[folder, ...allowed].join('|')})/` },
      ),
    ),
    rule('known-folders', { path: '^src/', pathNot: `^src/(${Object.keys(MAY_IMPORT).join('|')})/` }, {}),
    rule('no-cycles', {}, { circular: true }),
    rule(
      'formats-apart',
      { path: '^src/formats/([^/]+)/' },
      { path: '^src/formats/[^/]+/', pathNot: '^src/formats/$1/' },
    ),
    rule('node-only-in-node', { path: '^src/', pathNot: '^src/node/' }, { dependencyTypes: ['core'] }),
    rule('svelte-only-in-app', { path: '^src/', pathNot: '^src/app/' }, { path: 'node_modules/svelte/' }),
    rule(
      'engines-only-in-workers',
      { path: '^src/app/', pathNot: 'worker' },
      {
        path: '^src/(engine/(event/|compiled/|start)|simulation/(session|simulation)\\.ts)',
        dependencyTypesNot: ['type-only'],
      },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'svelte', 'default', 'types'],
    },
  },
};
