import type { App } from './app.js';

/** A group of use cases. Its first fields name the services that it needs, each as `this.app.use(SomeService)`. */
export abstract class Service {
  constructor(protected readonly app: App) {}
}
