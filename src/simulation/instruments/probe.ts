/** What an instrument looks at: a net or slice of the instance at `path`, or what is on a part's pins. */
export interface Probe {
  readonly path: readonly string[];
  readonly name: string;
  readonly isPart?: boolean;
}

export function describeProbe({ path, name }: Probe): string {
  return [...path, name].join('/');
}

export function probeKey({ path, name, isPart = false }: Probe): string {
  return JSON.stringify([path, name, isPart]);
}
