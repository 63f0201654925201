import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** The folders of `src`, lowest first. Each may import only those before it. */
const library = [
  ...['math', 'vectors', 'text', 'linguistics', 'encoders', 'plugins', 'model'],
  ...['search', 'tagging', 'analytics', 'editing', 'evaluation', 'ingest'],
];
const backend = ['entities', 'storage', 'runtime', 'services', 'schema', 'resolvers', 'server', 'cli'];
const layers = [...library, ...backend];

const serving = {
  regex: '^(graphql|type-graphql|typeorm|pg|express|bullmq|@apollo/server)($|/)',
  message: 'The library works without a server or a database.',
};

const downwardImports = layers.map((layer, level) => {
  const upward = {
    regex: `^(\\.\\./)+(${[...layers.slice(level + 1).map((name) => `${name}/`), 'index\\.js'].join('|')})`,
    message: `Imports run downward: pass in what ${layer}/ needs from above.`,
  };
  const patterns = library.includes(layer) ? [upward, serving] : [upward];
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

const outsideTheKit = {
  regex: '^(?!\\./|\\.\\./\\.\\./plugin\\.js$)',
  message: "A built-in plugin imports only its own files and the kit, as anyone's does.",
};

const kernels = ['src/**/*.kernel.ts', 'src/**/assembly/**'];

export default defineConfig(
  { ignores: ['dist', '.peers', 'web/src/api/schema.d.ts'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: kernels,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  // In AssemblyScript a 64-bit literal is exact, and `export let` is a global that the host sets.
  {
    files: kernels,
    rules: { 'no-loss-of-precision': 'off', 'prefer-const': 'off', 'no-unassigned-vars': 'off' },
  },
  { files: ['test/**'], languageOptions: { globals: globals.jest } },
  {
    files: ['web/**', 'checks/explorer*.js', 'checks/explorer/**'],
    languageOptions: { globals: globals.browser },
  },
  downwardImports,
  {
    files: ['src/plugins/{lsa,plsa,lda,clusters}/**'],
    ignores: kernels,
    rules: { 'no-restricted-imports': ['error', { patterns: [outsideTheKit] }] },
  },
);
