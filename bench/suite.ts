export interface BenchOptions {
  /** The folder of ISCAS `.bench` files, if one was given. */
  readonly iscas: string | undefined;
}

/** The default export of a file in `suites/`, which is run by that file's name. Throw if a result is wrong. */
export interface Suite {
  readonly title: string;
  run(options: BenchOptions): void | Promise<void>;
}
