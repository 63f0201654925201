// Preloaded into a server. It records which files are synced, and reports no free space while WATCHED_DISK/full exists.
// While WATCHED_DISK/exhausted exists, the database's log cannot be written either.
const fs = process.getBuiltinModule('node:fs');
const { openSync, fsyncSync, statfsSync, writeSync } = fs;
const folder = process.env.WATCHED_DISK;
const paths = new Map();

fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  paths.set(descriptor, path);
  return descriptor;
};

fs.fsyncSync = (descriptor) => {
  fsyncSync(descriptor);
  fs.appendFileSync(`${folder}/synced`, `${paths.get(descriptor)}\n`);
};

fs.statfsSync = (path) => ({ ...statfsSync(path), ...(fs.existsSync(`${folder}/full`) && { bavail: 0 }) });

fs.writeSync = (descriptor, ...rest) => {
  if (/pg_wal/.test(paths.get(descriptor)) && fs.existsSync(`${folder}/exhausted`))
    throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
  return writeSync(descriptor, ...rest);
};
