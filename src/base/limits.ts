/** Bounds well above real use, so that a huge or hostile file is refused quickly. */
export const LIMITS = {
  /** Of one file, and of what a link or a zip unpacks to. */
  fileBytes: 64 * 2 ** 20,
  /** In a zip or a dropped folder, and looked through for a subcircuit's file. */
  bundleFiles: 5000,
  nesting: 100,
  /** Parts, cells, single-bit nets and the bits on all pins, once every subcircuit is opened out. */
  flatParts: 1_000_000,
  flatCells: 1_500_000,
  flatNets: 10_000_000,
  flatPinBits: 20_000_000,
  addressWidth: 24,
  /** Words in all memories together. */
  memoryWords: 2 ** 26,
  /** How far from the origin a drawing may reach, in grid units. */
  coordinate: 100_000,
} as const;
