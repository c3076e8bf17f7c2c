import * as z from 'zod/mini';
import { LIMITS } from '../base/limits.ts';
import { CircuitError } from '../base/problems.ts';
import { didYouMean, formatCount, listOf } from '../base/words.ts';
import {
  type Circuit,
  FORMAT_VERSION,
  FORMATS,
  isPort,
  type Part,
  placedSheet,
  type Sheet,
} from './circuit.ts';
import type { JsonPath } from './json.ts';
import { nameFault, netRefFault } from './names.ts';
import { typeInfo } from './part-info.ts';
import { circuitSchema, partShape } from './schema.ts';

/** A reason why some JSON is not a circuit. */
export interface FileFault {
  readonly path: JsonPath;
  readonly message: string;
}

const MOST_FAULTS = 50;
const SCHEMA = circuitSchema(z.object(partShape), z.unknown());
const OTHER_KEYS = new Map(
  Object.entries(partShape).filter(([key]) => !['id', 'type', 'pins'].includes(key)),
);

/** Spares a large file most of the schema's work. A part that fails this may still be right. */
function isSurelyPart(value: unknown): boolean {
  const part = value as Partial<Record<string, unknown>> | null;
  if (typeof part?.id !== 'string' || typeof part.type !== 'string' || Array.isArray(part)) return false;
  const pins = part.pins as Record<string, unknown> | undefined;
  if (pins !== undefined && (pins === null || Object.getPrototypeOf(pins) !== Object.prototype)) return false;
  for (const pin in pins) if (typeof pins[pin] !== 'string') return false;
  for (const key in part) if (OTHER_KEYS.get(key)?.safeParse(part[key]).success === false) return false;
  return true;
}

function withoutSureParts(data: unknown): unknown {
  const { sheets } = data as { sheets?: ({ parts?: unknown } | null)[] };
  if (!Array.isArray(sheets)) return data;
  const isSure = (parts: unknown): boolean =>
    Array.isArray(parts) && parts.findIndex((part) => !isSurelyPart(part)) < 0;
  return {
    ...(data as object),
    sheets: sheets.map((sheet) => (isSure(sheet?.parts) ? { ...sheet, parts: [] } : sheet)),
  };
}

const TYPE_WORDS: Readonly<Record<string, string>> = {
  string: 'text in quotes',
  array: 'a list in [ ]',
  tuple: 'a pair in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
  boolean: 'true or false',
};

function describeIssue(issue: z.core.$ZodRawIssue): string {
  const last = issue.path?.at(-1);
  const subject = typeof last === 'string' ? `"${last}"` : 'this value';
  switch (issue.code) {
    case 'invalid_type':
      if (issue.input === undefined) return `${subject} is missing.`;
      return `${subject} must be ${TYPE_WORDS[issue.expected] ?? `a ${issue.expected}`}.`;
    case 'invalid_value':
      return `${subject} must be ${listOf(
        issue.values.map((value) => JSON.stringify(value)),
        'or',
      )}.`;
    case 'unrecognized_keys': {
      const known = issue.inst instanceof z.ZodMiniObject ? Object.keys(issue.inst.shape as object) : [];
      return `"${issue.keys[0]}" means nothing here.${didYouMean(issue.keys[0], known)}`;
    }
    case 'too_small':
      return `${subject} is too ${issue.origin === 'array' ? 'short' : 'small'}; the least is ${issue.minimum}.`;
    case 'too_big':
      return `${subject} is too ${issue.origin === 'array' ? 'long' : 'large'}; the most is ${issue.maximum}.`;
    default:
      return `${subject} is not in a form that Pharos knows.`;
  }
}

function versionFault(data: unknown): string | undefined {
  const version = (data as { pharos?: unknown } | null)?.pharos;
  if (version === undefined) return `this is not a Pharos circuit: it has no "pharos": ${FORMAT_VERSION}.`;
  const latest = Math.max(...FORMATS);
  if (typeof version !== 'number' || version <= latest) return undefined;
  return `this file is in format ${version}, from a later version of Pharos; this one reads up to format ${latest}. Update Pharos to open it.`;
}

/** This check comes first, since the schema would make an error object for each part. */
function sizeFault(data: unknown): string | undefined {
  const { sheets } = data as { sheets?: ({ parts?: ArrayLike<unknown> } | null)[] };
  const count = Array.isArray(sheets)
    ? sheets.reduce((sum, sheet) => sum + (sheet?.parts?.length ?? 0), 0)
    : 0;
  return count > LIMITS.flatParts
    ? `it has more parts than the limit of ${formatCount(LIMITS.flatParts)}.`
    : undefined;
}

type PinNames = { has(name: string): boolean; keys(): Iterable<string> };

function unknownPin(part: Part, pin: string, known: PinNames): string {
  return `${part.id} (${placedSheet(part) ?? part.type}) has no pin "${pin}".${didYouMean(pin, known.keys())}`;
}

function partFault(part: Part, portsBySheet: ReadonlyMap<string, PinNames>): string | undefined {
  const idFault = nameFault(part.id);
  if (idFault) return `the id ${JSON.stringify(part.id)} ${idFault}.`;
  let known: PinNames | undefined;
  try {
    known = typeInfo(part).pins;
  } catch (error) {
    if (error instanceof CircuitError) return error.message;
    throw error;
  }
  const sheet = placedSheet(part);
  if (sheet !== undefined) known = portsBySheet.get(sheet);
  const { pins, invert } = part;
  if (known) {
    for (const pin in pins) if (!known.has(pin)) return unknownPin(part, pin, known);
    if (invert) for (const pin of invert) if (!known.has(pin)) return unknownPin(part, pin, known);
  }
  for (const pin in pins) {
    const fault = netRefFault(pins[pin]);
    if (fault) return `${part.id}.${pin} is on ${JSON.stringify(pins[pin])}, which ${fault}.`;
  }
  return undefined;
}

function* contentFaults({ sheets }: Circuit): Generator<FileFault> {
  const portIds = (sheet: Sheet): Set<string> => new Set(sheet.parts.filter(isPort).map((part) => part.id));
  const portsBySheet = new Map(sheets.map((sheet) => [sheet.name, portIds(sheet)]));
  const sheetNames = new Set<string>();
  for (const [sheetIndex, { name, parts }] of sheets.entries()) {
    const fault = sheetNames.has(name) ? 'is used twice' : nameFault(name);
    if (fault) yield { path: ['sheets', sheetIndex, 'name'], message: `the sheet name "${name}" ${fault}.` };
    sheetNames.add(name);
    const ids = new Set<string>();
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      const message =
        ids.size === ids.add(part.id).size
          ? `the id "${part.id}" is used twice.`
          : partFault(part, portsBySheet);
      if (message) yield { path: ['sheets', sheetIndex, 'parts', index], message };
    }
  }
}

/** All that stops `data` from being a circuit that can be saved and opened; net drawings are not looked at. */
export function fileFaults(data: unknown): FileFault[] {
  const message = versionFault(data) ?? sizeFault(data);
  if (message) return [{ path: ['pharos'], message }];
  const result = SCHEMA.safeParse(withoutSureParts(data), { error: describeIssue });
  if (!result.success) {
    return result.error.issues.slice(0, MOST_FAULTS).map((issue) => ({
      path: [
        ...issue.path,
        ...(issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []),
      ] as JsonPath,
      message: issue.message,
    }));
  }
  const faults: FileFault[] = [];
  for (const fault of contentFaults(data as Circuit)) if (faults.push(fault) >= MOST_FAULTS) break;
  return faults;
}

/** The fault's message, after the names of its sheet and part if those are known. */
export function describeFileFault(data: unknown, { path, message }: FileFault, position?: string): string {
  const [top, sheetIndex, list, partIndex, key] = path;
  const sheet =
    top === 'sheets' && list !== undefined ? (data as Circuit).sheets[Number(sheetIndex)] : undefined;
  // The message about a whole part already has the part's id.
  const part = list === 'parts' && key !== undefined ? sheet?.parts[Number(partIndex)] : undefined;
  const place = [
    position,
    typeof sheet?.name === 'string' && `sheet "${sheet.name}"`,
    typeof part?.id === 'string' && `part "${part.id}"`,
  ].filter(Boolean);
  return place.length > 0 ? `${place.join(', ')}: ${message}` : message;
}
