// LatentQL's schema in an Apollo server of your own. Keys, limits and uploads are then yours to add.
import { ApolloServer } from '@apollo/server';
import { App, Context, createSchema, errorFormatter } from 'latentql/server';

const app = await App.open({ dataDir: process.argv[2] });
const apollo = new ApolloServer({
  schema: await createSchema(app.registry),
  formatError: errorFormatter(app.log),
});

// Each request needs a context of its own. With an HTTP integration, pass `context: async () => new Context(app)`.
const { body } = await apollo.executeOperation(
  { query: '{ corpora { nodes { name documentCount } } }' },
  { contextValue: new Context(app) },
);
console.log(JSON.stringify(body.singleResult.data));

await apollo.stop();
await app.close();
