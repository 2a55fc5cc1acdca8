/** Serves `folder` to this machine only. With `orAnyPort`, a port that is taken gives way to a free one. */
export async function serveSite(folder, { port = 0, orAnyPort = false } = {}) {
  // Imported late, since it may only just have been installed.
  const { context } = await import('esbuild');
  const server = await context({ logLevel: 'silent' });
  try {
    const served = await server.serve({ servedir: folder, host: '127.0.0.1', port });
    return { url: `http://127.0.0.1:${served.port}/`, close: () => server.dispose() };
  } catch (error) {
    await server.dispose();
    if (!/address already in use/.test(error.message)) throw error;
    if (!orAnyPort)
      throw new Error(`port ${port} is taken: set PORT to another, or leave it unset`, { cause: error });
    return serveSite(folder);
  }
}
