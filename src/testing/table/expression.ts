import { TextError, type Token } from '../../base/syntax.ts';
import { counted, didYouMean } from '../../base/words.ts';
import { calculate, LEVELS, type TableOperator, type TableValue, tableValue } from './arithmetic.ts';
import type { TableCursor } from './tokens.ts';

export interface TableScope {
  /** By the name's number in `TableNames`; undefined where the name is no variable's. */
  readonly variables: readonly (TableValue | undefined)[];
  signal(name: Token): TableValue;
  /** From 0 to `bound - 1`. */
  random(bound: bigint): bigint;
}

/** All kinds have the same fields, which keeps a long table quick. */
export interface TableExpression {
  /** A `chain` is its first operand, and then each operator with the next one. */
  readonly kind: 'number' | 'name' | 'chain' | 'call';
  /** A chain's operators, or else the token that it begins with. */
  readonly tokens: readonly Token[];
  readonly value: TableValue;
  /** A name's number in `TableNames`. */
  readonly variable: number;
  readonly operands: readonly TableExpression[];
  readonly operators: readonly TableOperator[];
}

/** Each unary operator as a binary one, and the left operand for that. */
const UNARY: ReadonlyMap<string, readonly [TableOperator, number]> = new Map([
  ['-', ['-', 0]],
  ['~', ['^', -1]],
  ['!', ['=', 0]],
]);

const ARGUMENT_COUNTS: ReadonlyMap<string, number> = new Map([
  ['signExt', 2],
  ['ite', 3],
  ['random', 1],
]);

const DEEPEST = 100;

function expression(
  kind: TableExpression['kind'],
  tokens: readonly Token[],
  { value = 0, variable = 0, operands = [], operators = [] }: Partial<TableExpression>,
): TableExpression {
  return { kind, tokens, value, variable, operands, operators };
}

export function evaluate(node: TableExpression, scope: TableScope): TableValue {
  if (node.kind === 'number') return node.value;
  if (node.kind === 'name') return scope.variables[node.variable] ?? scope.signal(node.tokens[0]);
  if (node.kind === 'call') return call(node, scope);
  const { operands, operators } = node;
  let value = evaluate(operands[0], scope);
  for (let at = 0; at < operators.length; at++) {
    const right = operands[at + 1];
    const result = calculate(
      operators[at],
      value,
      right.kind === 'number' ? right.value : evaluate(right, scope),
    );
    if (result === undefined) throw new TextError(node.tokens[at], 'this divides by zero.');
    value = result;
  }
  return value;
}

function within(name: Token, value: TableValue, least: bigint, most: bigint): bigint {
  if (value >= least && value <= most) return BigInt(value);
  throw new TextError(name, `${name.text} cannot take ${value}.`);
}

function call({ tokens, operands }: TableExpression, scope: TableScope): TableValue {
  const name = tokens[0];
  const first = evaluate(operands[0], scope);
  if (name.text === 'ite') return evaluate(operands[first !== 0 ? 1 : 2], scope);
  if (name.text === 'random') return tableValue(scope.random(within(name, first, 1n, 1n << 63n)));
  const width = Number(within(name, first, 0n, 64n));
  return tableValue(BigInt.asIntN(width, BigInt(evaluate(operands[1], scope))));
}

export function parseNumberExpression(tokens: TableCursor): TableExpression {
  return expression('number', [tokens.peek()], { value: tableValue(tokens.number()) });
}

function parseOperand(tokens: TableCursor, depth: number): TableExpression {
  const token = tokens.peek();
  if (depth > DEEPEST) throw new TextError(token, 'this expression is nested too deeply.');
  const unary = UNARY.get(token.text);
  if (unary) {
    const [operator, value] = unary;
    const operands = [expression('number', [tokens.next()], { value }), parseOperand(tokens, depth + 1)];
    return expression('chain', [token], { operands, operators: [operator] });
  }
  if (token.kind === 'number') return parseNumberExpression(tokens);
  if (tokens.take('(')) {
    const inner = parseLevel(tokens, 0, depth + 1);
    tokens.expect(')');
    return inner;
  }
  tokens.name('a number, a name or "("');
  if (!tokens.take('(')) {
    tokens.names.use(token);
    return expression('name', [token], { variable: tokens.names.numberOf(token.text) });
  }
  const wanted = ARGUMENT_COUNTS.get(token.text);
  if (!wanted)
    throw new TextError(
      token,
      `there is no function "${token.text}".${didYouMean(token.text, ARGUMENT_COUNTS.keys())}`,
    );
  const operands: TableExpression[] = [];
  do operands.push(parseLevel(tokens, 0, depth + 1));
  while (tokens.take(','));
  tokens.expect(')');
  if (operands.length !== wanted)
    throw new TextError(token, `${token.text} takes ${counted(wanted, 'value')}.`);
  return expression('call', [token], { operands });
}

function parseLevel(tokens: TableCursor, level: number, depth: number): TableExpression {
  if (level === LEVELS.length) return parseOperand(tokens, depth);
  const nextOperator = (): TableOperator | undefined =>
    LEVELS[level].find((operator) => operator === tokens.peek().text);
  const operands = [parseLevel(tokens, level + 1, depth)];
  const [written, operators]: [Token[], TableOperator[]] = [[], []];
  for (let operator = nextOperator(); operator; operator = nextOperator()) {
    written.push(tokens.next());
    operators.push(operator);
    operands.push(parseLevel(tokens, level + 1, depth));
  }
  return operators.length === 0 ? operands[0] : expression('chain', written, { operands, operators });
}

export function parseTableExpression(tokens: TableCursor): TableExpression {
  return parseLevel(tokens, 0, 0);
}
