// The worker that stands in for the server. Its first message is the module, and the others are the page's requests.

import { Inbox } from '../package/inbox.js';
import { run } from '../package/runtime.js';
import * as database from './database.js';

/** The build fills this in. */
const SETTINGS = {};

const inbox = new Inbox();
const services = { ...database, settings: () => SETTINGS };

addEventListener('message', ({ data }) => {
  if (typeof data === 'string') inbox.push(data);
  else run(data, 'serve_board', inbox, (reply) => postMessage(reply), services).catch(reportError);
});
