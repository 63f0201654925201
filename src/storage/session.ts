/** The schema of a new database. Format 1 put its tables in `public`, where they stay. */
export const SCHEMA = 'latentql';

/** What our statements and the driver assume of a session, whatever the server, the role or the URL has set. */
export const SESSION_SETTINGS = {
  // Neither our statements nor the queue's name a schema, and no table of one has the name of one of the other.
  search_path: `${SCHEMA},bullmq,public`,
  client_encoding: 'UTF8',
  datestyle: 'ISO,MDY',
  timezone: 'UTC',
  // Below 1, numbers are rounded on their way out.
  extra_float_digits: '1',
  default_transaction_isolation: 'read committed',
  // A writer holds its lock while it waits for an upload, and a backup its transaction while it waits for a download.
  idle_session_timeout: '0',
  idle_in_transaction_session_timeout: '0',
};
