/**
 * The strongly connected components of a graph, each after all that it leads to. Iterative, since
 * a chain of references can be longer than the call stack.
 */
export function componentsOf<Node>(
  nodes: Iterable<Node>,
  next: (node: Node) => readonly Node[],
): Node[][] {
  const components: Node[][] = [];
  const order = new Map<Node, number>();
  const open: Node[] = [];
  const path: {
    node: Node;
    edges: readonly Node[];
    taken: number;
    position: number;
    low: number;
  }[] = [];
  const enter = (node: Node): void => {
    path.push({ node, edges: next(node), taken: 0, position: open.length, low: order.size });
    order.set(node, order.size);
    open.push(node);
  };

  for (const start of nodes) {
    if (!order.has(start)) enter(start);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const target = step.edges[step.taken++];
      if (target !== undefined) {
        const seen = order.get(target);
        if (seen === undefined) enter(target);
        else step.low = Math.min(step.low, seen);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.low = Math.min(parent.low, step.low);
      if (step.low !== order.get(step.node)) continue;
      const component = open.splice(step.position);
      for (const member of component) order.set(member, Infinity);
      components.push(component);
    }
  }
  return components;
}

/**
 * For each node that has a cause or leads to one that has, the first such cause. Nodes that lead to
 * each other share theirs.
 */
export function firstReached<Node, Cause>(
  nodes: Iterable<Node>,
  next: (node: Node) => readonly Node[],
  causeOf: (node: Node) => Cause | undefined,
): Map<Node, Cause> {
  const causes = new Map<Node, Cause>();
  const firstIn = (component: readonly Node[]): Cause | undefined => {
    for (const node of component) {
      const own = causeOf(node);
      if (own !== undefined) return own;
      for (const target of next(node)) if (causes.has(target)) return causes.get(target);
    }
    return undefined;
  };
  for (const component of componentsOf(nodes, next)) {
    const cause = firstIn(component);
    if (cause !== undefined) for (const node of component) causes.set(node, cause);
  }
  return causes;
}

/** The components in which a node can reach itself. */
export function cyclesOf<Node>(
  nodes: Iterable<Node>,
  next: (node: Node) => readonly Node[],
): Node[][] {
  return componentsOf(nodes, next).filter(
    ([first, second]) =>
      second !== undefined || (first !== undefined && next(first).includes(first)),
  );
}
