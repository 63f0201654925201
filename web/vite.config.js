export default {
  logLevel: 'warn',
  worker: { format: 'es' },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    // The playground's editor is large, and is loaded only by the playground.
    chunkSizeWarningLimit: 5000,
    rollupOptions: {
      input: ['index.html', 'playground.html'].map((page) => `${import.meta.dirname}/${page}`),
      checks: { moduleLevelDirective: false },
    },
  },
};
