/** Union-find over whole numbers; a set is known by its lowest member. */
export class DisjointSets {
  private readonly parents: number[] = [];

  find(member: number): number {
    const { parents } = this;
    if (member >= parents.length) return member;
    while (parents[member] !== member) member = parents[member] = parents[parents[member]];
    return member;
  }

  join(a: number, b: number): void {
    const { parents } = this;
    while (parents.length <= Math.max(a, b)) parents.push(parents.length);
    const [rootA, rootB] = [this.find(a), this.find(b)];
    parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }
}
