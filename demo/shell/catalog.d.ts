/** Made by scripts/site/catalog.js from the folders in demo/scenes. */
declare module 'site:catalog' {
  export interface Entry {
    id: string;
    title: string;
    summary: string;
    listings: { file: string; text: string }[];
    /** The pages of the manual that explain it. */
    pages: { title: string; href: string }[];
    load(): Promise<{ default: import('../kit/scene.js').Scene }>;
  }
  const entries: Entry[];
  export default entries;
}
