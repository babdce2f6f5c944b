import { execFileSync } from "node:child_process";
import { join } from "node:path";
import ts from "typescript";

const ENTRY_POINTS = { typein: "types/machines/index.d.ts", "typein/tapes": "types/tapes/index.d.ts" };

/**
 * What a program can reach from a build's two entry points, as a graph. A step is a member's name, "()" for a call's
 * result, "(0)" for its first argument, "new" for an instance or "[]" for an element.
 */
export function publicGraph(dist) {
  const paths = Object.values(ENTRY_POINTS).map((path) => join(dist, path));
  const program = ts.createProgram(paths, {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    types: [],
    module: ts.ModuleKind.Preserve,
    noLib: false,
  });
  const checker = program.getTypeChecker();
  const isOurs = ({ declarations = [] }) =>
    declarations.every(
      (node) =>
        !node.getSourceFile().fileName.includes("node_modules") &&
        !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier),
    );

  function stepsFrom(type) {
    if (type.isUnion()) return type.types.flatMap(stepsFrom);
    if (type.isStringLiteral()) return [[JSON.stringify(type.value), checker.getNeverType()]];
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return [];
    const element = type.getStringIndexType() ?? type.getNumberIndexType();
    const members = type.getProperties().filter((member) => isOurs(member) && member.name !== "prototype");
    const argumentsOf = (signature) =>
      signature.parameters.map((parameter, index) => [`(${index})`, checker.getTypeOfSymbol(parameter)]);
    return [
      ...(element ? [["[]", element]] : []),
      ...members.map((member) => [member.name, checker.getTypeOfSymbol(member)]),
      ...type.getCallSignatures().flatMap((call) => [["()", call.getReturnType()], ...argumentsOf(call)]),
      ...type.getConstructSignatures().flatMap((call) => [["new", call.getReturnType()], ...argumentsOf(call)]),
    ];
  }

  const roots = Object.keys(ENTRY_POINTS).flatMap((entry, index) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(paths[index]))).map((alias) => {
      const symbol = checker.getAliasedSymbol(alias);
      const isValue = symbol.flags & ts.SymbolFlags.Value && !alias.declarations.some(ts.isTypeOnlyExportDeclaration);
      return [
        `${entry}:${alias.name}`,
        isValue ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol),
      ];
    }),
  );

  return {
    /** The shortest path to each member of each type. */
    paths() {
      const [queue, seen] = [[...roots], new Set()];
      for (const [path, type] of queue) {
        const solid = checker.getNonNullableType(type);
        if (seen.has(solid)) continue;
        seen.add(solid);
        queue.push(...stepsFrom(solid).map(([step, next]) => [`${path} ${step}`, next]));
      }
      return [...new Set(queue.map(([path]) => path))].sort();
    },
    has(path) {
      const follow = (steps, [name, ...rest]) =>
        steps.some(([step, type]) => step === name && (rest.length === 0 || follow(stepsFrom(type), rest)));
      return follow(roots, path.split(" "));
    },
  };
}

/** Each command with each flag that its help names: "run --keys". */
export function publicFlags(dist, command = []) {
  const help = execFileSync(process.execPath, [join(dist, "typein.js"), ...command, "--help"], { encoding: "utf8" });
  const [options, commands = ""] = help.split("\nCommands:\n");
  const flags = [...options.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)/gm)].flatMap(([, ...names]) => names.filter(Boolean));
  const inner = (commands.match(/(?<=^ {2})\w+/gm) ?? []).filter((name) => name !== "help");
  return [
    ...flags.map((flag) => [...command, flag].join(" ")),
    ...inner.flatMap((name) => publicFlags(dist, [...command, name])),
  ];
}
