// How the page reaches the board: by a socket to the server. The static site puts a file of its own in this one's place.

const RETRY_MS = 500;
const LOST = 'The connection is lost. Your work is saved, and the page keeps trying to reconnect.';

const query = new URLSearchParams(location.search);
if (query.has('token')) {
  // A cookie holds it now, and it must not travel with a copied link.
  query.delete('token');
  history.replaceState(null, '', `/${query.size ? `?${query}` : ''}${location.hash}`);
}

/**
 * @param {(text: string) => void} receive
 * @param {(words: string, retryMs: number) => void} lost told once, when the channel has closed
 * @returns {(text: string) => void} what sends a message
 */
export function openChannel(receive, lost) {
  const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/socket?${query}`);
  socket.addEventListener('message', ({ data }) => receive(data));
  socket.addEventListener('close', async () => {
    lost(LOST, RETRY_MS);
    // A socket is not told why it was refused. If the token is no longer good, the server's own page says how to get in.
    const answer = await fetch(`/?${query}`, { method: 'HEAD' }).catch(() => null);
    if (answer?.status === 401) location.reload();
  });
  return (text) => socket.readyState === WebSocket.OPEN && socket.send(text);
}
