import { fieldsOf, tagsOf, valuesOf } from '../../storage/catalog.js';
import { pageOf, type PageRequest } from '../../storage/paging.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { Service } from '../service.js';

/** What a corpus has to filter and group by. */
export class Catalogs extends Service {
  async tags(snapshot: Snapshot, request: PageRequest, signal?: AbortSignal) {
    return pageOf(await tagsOf(this.app.store, snapshot, signal), 'tags', request);
  }

  async fields(snapshot: Snapshot, request: PageRequest, signal?: AbortSignal) {
    const fields = (await fieldsOf(this.app.store, snapshot, signal)).map((field) => ({
      ...field,
      snapshot,
    }));
    return pageOf(fields, 'fields', request);
  }

  async values(snapshot: Snapshot, field: string, request: PageRequest, signal?: AbortSignal) {
    return pageOf(await valuesOf(this.app.store, snapshot, field, signal), 'values', request);
  }
}
