/** Tests have no type annotations, so their generators and tables are loaded where the compiler does not follow. */
export function fromTests<Exports>(path: string): Promise<Exports> {
  return import(new URL(`../../test/${path}`, import.meta.url).href);
}
