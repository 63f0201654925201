/** The server that this page came from. A dashboard that is served elsewhere changes these two. */
export const HTTP_URL = `${location.origin}/graphql`;
export const SOCKET_URL = HTTP_URL.replace('http', 'ws');
