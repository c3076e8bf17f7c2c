import { inverseOf, ONES, overflows, trailingZeros, type WordGraph, type WordNode } from './graph.ts';

/** A word and a constant that is added to it, modulo `2 ** width`. */
export function splitSum(node: WordNode, width: number): readonly [word: WordNode, offset: bigint] {
  const offset = node.op === 'add' ? node.args[1].value : undefined;
  return offset !== undefined && (node.width >= width || !overflows(node))
    ? [node.args[0], offset]
    : [node, 0n];
}

/** Adding one constant after another gives one sum, so that a counter's steps fold. */
export function plus(graph: WordGraph, node: WordNode, step: bigint, width: number): WordNode {
  const [word, offset] = splitSum(node, width);
  const sum = (offset + step) & ONES[width];
  return sum === 0n ? graph.slice(word, 0, width) : graph.arithmetic('add', word, graph.constant(sum), width);
}

/** Like `graph.select`, but an arm that tests the same condition again is replaced by its outcome. */
export function choose(graph: WordGraph, condition: WordNode, then: WordNode, otherwise: WordNode): WordNode {
  const inverse = inverseOf(condition);
  if (inverse) return choose(graph, inverse, otherwise, then);
  const given = (arm: WordNode, place: number): WordNode =>
    arm.op === 'select' && arm.args[0] === condition ? arm.args[place] : arm;
  return graph.select(condition, given(then, 1), given(otherwise, 2));
}

/** Cuts a masked slice off at the mask's lowest bit. Otherwise the bits below would end a stretch whenever they change. */
export function withFieldCut(graph: WordGraph, node: WordNode): WordNode {
  const [word, mask] = node.args;
  if (node.op !== 'and' || word.op !== 'slice' || !mask.value) return node;
  const low = trailingZeros(mask.value);
  const field = graph.slice(word, low, mask.width - low);
  return graph.place(graph.and(field, graph.constant(mask.value >> BigInt(low))), low);
}

/** A row of bits is 0 if each of them is, which can then be asked one by one. */
function isZero(graph: WordGraph, word: WordNode): WordNode {
  if (word.op === 'place') return isZero(graph, word.args[0]);
  if (word.op !== 'or' || word.width === 1) return graph.equal(word, graph.zero);
  return graph.and(isZero(graph, word.args[0]), isZero(graph, word.args[1]));
}

/** The same operator over other arguments. It asks `replace` only for those that count. */
export function rebuild(graph: WordGraph, node: WordNode, replace: (arg: WordNode) => WordNode): WordNode {
  const { op, args, width, detail } = node;
  const a = replace(args[0]);
  switch (op) {
    case 'select':
      return a.value === undefined
        ? choose(graph, a, replace(args[1]), replace(args[2]))
        : replace(args[a === graph.one ? 1 : 2]);
    case 'and':
      return a === graph.zero ? a : graph.and(a, replace(args[1]));
    case 'or':
    case 'xor':
      return graph[op](a, replace(args[1]));
    case 'equal':
      return args[1] === graph.zero ? isZero(graph, a) : graph.equal(a, replace(args[1]));
    case 'less':
      return a === graph.zero ? graph.not(isZero(graph, replace(args[1]))) : graph.less(a, replace(args[1]));
    case 'add':
    case 'subtract': {
      const b = replace(args[1]);
      if (b.value === undefined) return graph.arithmetic(op, a, b, width);
      return plus(graph, a, op === 'add' ? b.value : -b.value, width);
    }
    case 'multiply':
    case 'divide':
    case 'remainder':
      return graph.arithmetic(op, a, replace(args[1]), width);
    case 'shiftLeft':
    case 'shiftRight':
      return graph.shift(op, a, replace(args[1]), width);
    case 'slice': {
      const [word, offset] = detail === 0 ? splitSum(a, width) : [a, 0n];
      return offset === 0n ? graph.slice(a, detail, width) : plus(graph, word, offset, width);
    }
    case 'place':
      return graph.place(a, detail);
    case 'read':
      return graph.read(detail, width, a);
    default:
      return a;
  }
}
