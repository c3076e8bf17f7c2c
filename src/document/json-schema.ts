import * as z from 'zod/mini';
import { DEFINITIONS } from '../parts/catalog.ts';
import type { PartDefinition } from '../parts/definition.ts';
import { netDrawingSchema } from './drawing.ts';
import { circuitSchema, partShape } from './schema.ts';

type JsonSchema = Record<string, unknown>;

function jsonSchemaOf(schema: z.ZodMiniType): JsonSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

/** The settings that a part of this type may have. */
function ruleFor({ type, help, settings }: PartDefinition): JsonSchema {
  const described = Object.entries(settings).map(([name, setting]) => [
    name,
    { description: setting.help, default: setting.default, ...jsonSchemaOf(setting.schema) },
  ]);
  return {
    if: { properties: { type: { const: type } } },
    then: {
      description: help,
      properties: Object.fromEntries(described),
      propertyNames: { enum: [...Object.keys(partShape), ...Object.keys(settings)] },
    },
  };
}

/** The JSON Schema of a `.pharos.json` file. Pins, and what one value means for another, are left to the reader. */
export function fileSchema(): JsonSchema {
  const type = z.union([
    z.literal([...DEFINITIONS.keys()]),
    z.string().check(z.regex(/^(74|CD|HEF|SN|4)\w+$/)),
  ]);
  const part = z
    .looseObject({ ...partShape, type })
    .check(z.meta({ allOf: [...DEFINITIONS.values()].map(ruleFor) }));
  return {
    title: 'A Pharos circuit',
    ...z.toJSONSchema(circuitSchema(part, netDrawingSchema), { io: 'input' }),
  };
}
