import { writeFileSync } from 'node:fs';
import { partsReference } from './parts-reference.ts';

writeFileSync(new URL('../docs/parts.md', import.meta.url), partsReference());
