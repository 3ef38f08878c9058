// Builds the pages into one flat folder, which the server embeds.
//
//   node actors/bridge/web/build.js OUTDIR
//
// Each actors/*/web/NAME.page.tsx becomes NAME.html, NAME.js and NAME.css, and a
// NAME.page.json beside it puts it in the navigation (see shell/pages.ts). What pages have in
// common goes into shared chunks. The client library becomes odeon.js, which stands alone.
//
// A NAME.library.ts becomes NAME.js, for a page to load on demand. It may import only npm packages,
// and is built again only when it or they change.

import {createHash} from 'node:crypto';
import {existsSync} from 'node:fs';
import {copyFile, cp, mkdir, readdir, readFile, rename, rm, writeFile} from 'node:fs/promises';
import path from 'node:path';
import {fileURLToPath} from 'node:url';
import {build} from 'esbuild';

const here = path.dirname(fileURLToPath(import.meta.url));
const actors = path.resolve(here, '../..');

/** Maps the name of each page, or each library, to its source file. */
async function findSources(suffix) {
  const sources = {};
  for (const service of (await readdir(actors)).sort()) {
    const folder = path.join(actors, service, 'web');
    if (!existsSync(folder)) continue;
    for (const file of await readdir(folder)) {
      if (!file.endsWith(suffix)) continue;
      const name = file.slice(0, -suffix.length);
      if (name in sources) throw new Error(`Two folders have a ${file}`);
      sources[name] = path.join(folder, file);
    }
  }
  return sources;
}

/** The navigation's entries, of the pages that have one. */
async function readListings(pages) {
  const listings = [];
  for (const [name, source] of Object.entries(pages)) {
    const file = source.replace(/tsx$/, 'json');
    if (existsSync(file)) listings.push({name, ...JSON.parse(await readFile(file, 'utf8'))});
  }
  return listings;
}

function pageHtml(name) {
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport"
      content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
    <meta name="color-scheme" content="light dark">
    <title>Odeon</title>
    <link rel="icon" href="/app/icon.svg" type="image/svg+xml">
    <link rel="stylesheet" href="/app/${name}.css">
    <script type="module" src="/app/${name}.js"></script>
  </head>
  <body>
    <noscript>This page needs JavaScript.</noscript>
  </body>
</html>
`;
}

/** Chunks are named by their content, so those of an earlier build would otherwise pile up. */
async function removeChunks(outdir) {
  for (const file of await readdir(outdir)) {
    if (/^chunk-\w+\.js$/.test(file)) await rm(path.join(outdir, file));
  }
}

async function buildLibrary(name, source, options) {
  const inputs = [
    source,
    fileURLToPath(import.meta.url),
    path.join(actors, '../package-lock.json'),
  ];
  const hash = createHash('sha256');
  for (const file of inputs) hash.update(await readFile(file));
  const cache = path.join(`${path.resolve(options.outdir)}-libraries`, name);
  const built = path.join(cache, hash.digest('hex'));
  if (!existsSync(built)) {
    await rm(cache, {recursive: true, force: true});
    const outdir = path.join(cache, 'draft');
    const loader = {'.ttf': 'file'};
    await build({...options, outdir, entryPoints: {[name]: source}, loader, minify: true});
    await rename(outdir, built);
  }
  await cp(built, options.outdir, {recursive: true});
}

const outdir = process.argv[2];
if (!outdir) {
  console.error('Usage: node actors/bridge/web/build.js OUTDIR');
  process.exit(2);
}
await mkdir(outdir, {recursive: true});
await removeChunks(outdir);

const pages = await findSources('.page.tsx');
const libraries = Object.entries(await findSources('.library.ts'));
const define = {PAGES: JSON.stringify(await readListings(pages))};
const common = {
  outdir,
  bundle: true,
  format: 'esm',
  target: ['es2022', 'chrome111', 'firefox115', 'safari16.4'],
  logLevel: 'warning',
  // Leaflet's styles name pictures for controls that no page uses.
  loader: {'.png': 'empty'},
};
await Promise.all([
  build({...common, entryPoints: pages, define, splitting: true, minify: true}),
  build({...common, entryPoints: {odeon: path.join(here, 'client/index.ts')}}),
  ...libraries.map(([name, source]) => buildLibrary(name, source, common)),
  copyFile(path.join(here, 'icon.svg'), path.join(outdir, 'icon.svg')),
  ...Object.keys(pages).map((name) => writeFile(path.join(outdir, `${name}.html`), pageHtml(name))),
]);
