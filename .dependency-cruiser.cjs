/** The folders of electron/core, each with those right below it. It may import all that is below. */
const BELOW = {
  workers: [],
  storage: ['workers'],
  backends: ['storage'],
  'skill-files': ['backends'],
  loaders: ['skill-files'],
  operations: ['skill-files'],
  network: [],
  git: ['storage', 'network'],
  library: ['loaders', 'operations', 'git'],
  models: ['operations', 'network'],
  scripts: ['loaders', 'operations'],
  'installed-agents': ['models', 'scripts', 'agents'],
  turns: ['installed-agents'],
  curation: ['library'],
  editor: ['curation'],
  'import-export': ['curation', 'compare'],
  pack: ['import-export'],
  catalogues: ['import-export'],
  'stack-files': ['library'],
  compare: ['library'],
  overrides: ['curation', 'compare'],
  layers: ['overrides', 'import-export'],
  updates: ['import-export', 'overrides', 'editor'],
  attention: ['updates'],
  publish: ['agents', 'overrides'],
  agents: ['curation'],
  playground: ['turns', 'editor'],
  evals: ['playground', 'overrides'],
  usage: ['evals'],
  'data-folder': ['evals', 'updates'],
  releases: ['network'],
  api: [
    'data-folder',
    'releases',
    'catalogues',
    'attention',
    'usage',
    'pack',
    'layers',
    'stack-files',
    'publish',
  ],
};

const reachable = (folder) => [folder, ...BELOW[folder].flatMap(reachable)];

const coreRules = Object.keys(BELOW).map((folder) => ({
  name: `core-${folder}`,
  comment: 'Imports in the core go one way, as the table in .dependency-cruiser.cjs says.',
  from: { path: `^electron/core/${folder}/` },
  to: {
    path: '^electron/core/[^/]+/',
    pathNot: `^electron/core/(${[...new Set(reachable(folder))].join('|')})/`,
  },
}));

const OURS = '^(bin|cli|e2e|electron|lib|renderer|scripts|shared|testing)/';
const DESKTOP = '^electron/(main\\.ts|preload\\.ts|desktop/)';

const rules = [
  { name: 'no-cycles', from: {}, to: { circular: true } },
  {
    name: 'resolvable',
    from: {},
    // Vite alone understands a suffix such as "?worker".
    to: { couldNotResolve: true, pathNot: '\\?' },
  },
  ...coreRules,
  {
    name: 'core-folder-has-a-rule',
    comment: 'Give the new folder a line in the table in .dependency-cruiser.cjs.',
    from: {},
    to: { path: `^electron/core/(?!(${Object.keys(BELOW).join('|')})/)[^/]+/` },
  },
  {
    name: 'core-feature-has-one-entry',
    comment: "Import from the feature's index.ts.",
    // The list command loads single files, and only when it needs them, so that it starts quickly.
    from: {
      path: '^(electron/core/[^/]+/|electron/|cli/|lib/)',
      pathNot: '^cli/stack-options\\.ts',
    },
    to: {
      path: '^electron/core/[^/]+/',
      pathNot: [`^$1(?<=core/[^/]+/)`, '^electron/core/([^/]+/index|api/router)\\.ts'],
    },
  },
  {
    name: 'screen-feature-has-one-entry',
    comment:
      "Import from the feature's index.ts. Only a part that loads later is named by its file.",
    from: { path: '^renderer/([^/]+)' },
    to: {
      path: '^renderer/[^/]+/',
      pathNot: ['^renderer/($1|client|monaco|shell|ui)/', '^renderer/[^/]+/index\\.ts'],
      dynamic: false,
    },
  },
  {
    name: 'shared-stands-alone',
    from: { path: '^shared/' },
    to: { path: OURS, pathNot: '^shared/' },
  },
  {
    name: 'no-node-in-the-page',
    from: { path: '^(shared|renderer)/' },
    to: { dependencyTypes: ['core'] },
  },
  {
    name: 'core-stands-alone',
    from: { path: '^electron/core/' },
    to: { path: OURS, pathNot: '^(electron/core|shared)/' },
  },
  {
    name: 'entry-points-stay-apart',
    from: { path: '^(cli|lib|electron)/' },
    to: { path: OURS, pathNot: '^($1|electron/core|shared)/' },
  },
  {
    name: 'renderer-goes-through-the-api',
    from: { path: '^renderer/' },
    to: { path: OURS, pathNot: '^(renderer/|shared/|electron/core/api/router\\.ts)' },
  },
  {
    name: 'router-as-a-type-only',
    from: { path: '^renderer/' },
    to: { path: '^electron/', dependencyTypesNot: ['type-only'] },
  },
  {
    name: 'electron-in-the-desktop-only',
    // Under plain Node the package gives only the program's path, which the open command needs.
    from: { pathNot: [DESKTOP, '^cli/desktop-window\\.ts'] },
    to: { path: 'node_modules/electron/' },
  },
  {
    name: 'launcher-needs-no-install',
    from: { path: '^bin/' },
    to: { pathNot: '^bin/', dependencyTypesNot: ['core'] },
  },
];

module.exports = {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
