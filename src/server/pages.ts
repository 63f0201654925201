import { fileURLToPath } from 'node:url';
import express, { type Router } from 'express';

const root = fileURLToPath(new URL('../web', import.meta.url));

/** Pages load nothing from elsewhere, and cannot be framed. The playground's editor needs inline styles and workers. */
const POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; worker-src 'self' blob:; frame-ancestors 'none'";

/** The explorer at /, and the playground for a browser that opens /graphql. */
export function pages(): Router {
  const headers = { 'content-security-policy': POLICY, 'x-content-type-options': 'nosniff' };
  return express
    .Router()
    .get('/graphql', (request, response, next) => {
      if (request.headers.accept?.includes('text/html'))
        response.sendFile('playground.html', { root, headers });
      else next();
    })
    .use(express.static(root, { setHeaders: (response) => response.set(headers) }));
}
