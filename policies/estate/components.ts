import { cached } from "../collections";

export type Edge = readonly [from: string, to: string];

interface Node {
  name: string;
  next: Node[];
  previous: Node[];
}

/** Visits all that `start` leads to and that is not yet `seen`, each node after those it leads to. No recursion: chains are long. */
function walk(start: Node, way: "next" | "previous", seen: Set<Node>, visit: (node: Node) => void): void {
  if (seen.has(start)) return;
  seen.add(start);
  const path = [{ node: start, tried: 0 }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const target = top.node[way][top.tried++];
    if (target === undefined) {
      visit(top.node);
      path.pop();
    } else if (!seen.has(target)) {
      seen.add(target);
      path.push({ node: target, tried: 0 });
    }
  }
}

const newNode = (name: string): Node => ({ name, next: [], previous: [] });

/** Gives the same name to nodes that lead to each other (Kosaraju's algorithm). */
export function components(edges: readonly Edge[]): Map<string, string> {
  const nodes = new Map<string, Node>();
  for (const edge of edges) {
    const from = cached(nodes, edge[0], newNode);
    const to = cached(nodes, edge[1], newNode);
    from.next.push(to);
    to.previous.push(from);
  }
  const order: Node[] = [];
  const [ordered, named] = [new Set<Node>(), new Set<Node>()];
  for (const node of nodes.values()) walk(node, "next", ordered, (finished) => order.push(finished));
  const names = new Map<string, string>();
  for (const root of order.reverse()) walk(root, "previous", named, ({ name }) => names.set(name, root.name));
  return names;
}
