import { readdirSync } from 'node:fs';

/** Imports every module under `folder` whose file name ends in `suffix`, one by one in order of name. */
export async function importAll<Module>(folder: URL, suffix: string): Promise<Module[]> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith(suffix),
  );
  const modules: Module[] = [];
  for (const file of files.sort()) modules.push((await import(new URL(file, folder).href)) as Module);
  return modules;
}
