// Light or dark: as `?theme=` says, or else as last chosen here, or else as the system is set.

import {recall, remember} from './preferences';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

function applyTheme(): void {
  const chosen = new URLSearchParams(location.search).get('theme') ?? recall('odeon.theme');
  const dark = chosen === 'dark' || (chosen !== 'light' && systemIsDark.matches);
  root.dataset.theme = dark ? 'dark' : 'light';
}

export function startTheme(): void {
  applyTheme();
  systemIsDark.addEventListener('change', applyTheme);
}

export function toggleTheme(): void {
  const dark = root.dataset.theme !== 'dark';
  root.dataset.theme = dark ? 'dark' : 'light';
  // Choosing the system's look goes back to following the system.
  remember('odeon.theme', dark === systemIsDark.matches ? null : root.dataset.theme);
}
