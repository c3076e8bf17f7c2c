import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';
import { mount } from 'svelte';
import { messageOf } from '../base/problems.ts';
import App from './App.svelte';
import { type Feature, features } from './feature.ts';
import { openShipped } from './shipped.ts';
import { doc, EMPTY_CIRCUIT, UNTITLED } from './state/document.svelte.ts';
import { toasts } from './state/toasts.svelte.ts';

async function openFirstCircuit(): Promise<void> {
  let opened = false;
  const start = async (feature: Feature): Promise<void> => {
    if (await feature.start?.()) opened = true;
  };
  await Promise.all(features.map((feature) => toasts.attempt(() => start(feature))));
  if (opened) return;
  await openShipped(
    new URLSearchParams(location.search).get('circuit') ?? import.meta.env.PHAROS_FIRST_CIRCUIT,
  );
}

features.push(
  ...Object.values(import.meta.glob<Feature>('./features/*/feature.ts', { eager: true, import: 'default' })),
);
mount(App, { target: document.body });

void openFirstCircuit()
  .catch((error: unknown) => toasts.show(messageOf(error), { tone: 'bad', sticky: true }))
  .then(() => doc.opened || doc.open({ circuit: EMPTY_CIRCUIT }, UNTITLED));
