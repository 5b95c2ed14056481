// The public API as lines of text, one for each fact that a program may rely on.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { NATIVE, ROOT, run, SEEDS, scratch, succeed } from "./programs.js";

const INCLUDE = join(ROOT, "core/include");
const WORKER = [join(ROOT, "build/bin/tunedb-worker")];
export const SONAME = succeed(
  ["objdump"],
  ["-p", join(ROOT, "build/lib/libtunedb_lookup.so")],
).match(/SONAME +(\S+)/)[1];

const clang = (...options) =>
  succeed(
    ["clang-19"],
    [
      "-fsyntax-only",
      "-I",
      INCLUDE,
      ...options.flatMap((option) => ["-Xclang", option]),
      "-xc",
      join(INCLUDE, "tunedb/tools.h"),
    ],
  );

const isMember = ({ kind }) => /^(Field|EnumConstant|Record)Decl$/.test(kind);

function membersOf(owner, declaration) {
  const members = (declaration?.inner ?? []).filter(isMember);
  let position = 0;
  return members.flatMap((member) => {
    const fact = ({ name, type }) => `c ${owner}[${position}] ${name}: ${type.qualType}`;
    // A union that has no name stands for its first member, as it does in an initialiser.
    if (member.kind === "RecordDecl") {
      return [fact(member.inner.find(isMember)), ...membersOf(`${owner}.union`, member)];
    }
    const facts = member.name ? [fact(member)] : [];
    position++;
    return facts;
  });
}

function cFacts() {
  const declarations = JSON.parse(clang("-ast-dump=json")).inner;
  const named = declarations.flatMap(({ kind, name, type }, position) => {
    if (!name?.startsWith("tdb_") || !type) {
      return [];
    }
    const isDefined = kind === "TypedefDecl" && /^(struct|enum) /.test(type.qualType);
    return [
      `c ${name}: ${type.qualType}`,
      ...(isDefined ? membersOf(name, declarations[position - 1]) : []),
    ];
  });
  const headers = ["lookup", "tools"].map((name) =>
    readFileSync(join(INCLUDE, `tunedb/${name}.h`), "utf8"),
  );
  return [
    ...named,
    ...headers
      .join("")
      .match(/^#define TDB_.*/gm)
      .map((line) => `c ${line}`),
  ];
}

/** These bind only while the soname stays. */
function sizeFacts(facts) {
  const names = facts
    .flatMap((fact) => fact.match(/^c (tdb_\w+): struct /)?.[1] ?? [])
    .filter((name) => facts.some((fact) => fact.startsWith(`c ${name}[`)));
  const lines = names.map((name) => `printf("${SONAME} sizeof(${name}) %zu\\n", sizeof(${name}));`);
  const cwd = scratch({
    "a.c": `#include <stdio.h>\n#include <tunedb/tools.h>\nint main(void) {${lines.join("")}}`,
  });
  succeed(["gcc"], ["-I", INCLUDE, "a.c"], { cwd });
  return succeed([join(cwd, "a.out")], [])
    .trim()
    .split("\n");
}

const compile = (path) =>
  ts.createProgram([path], { module: ts.ModuleKind.NodeNext, strict: true, types: [] });

/** A line that compiles if an option takes all that it took, or anything else gives all it gave. */
function proofOf(fact) {
  const unpatterned = fact.replace(/\{[\w, .]+\}(?=\??:)/, "options");
  const [, owner, member, type] = unpatterned.match(/^js (\w+)\.(\w+): (.*)/) ?? [];
  const now = `${owner === "Audit" ? "Audit<unknown>" : owner}["${member}"]`;
  const [from, to] = owner?.endsWith("Options") ? [type, now] : [now, type];
  return owner ? `((value: ${from}): (${to}) => value);` : "unprovable;";
}

/** Those of the facts that have changed in a way that a program would notice. */
export function brokenAmong(changed, facts) {
  const names = facts.flatMap((fact) => fact.match(/^js ([A-Z]\w*)$/)?.[1] ?? []);
  const entry = JSON.stringify(join(ROOT, "build/js/node/index.js"));
  const lines = [`import type { ${names} } from ${entry};`, ...changed.map(proofOf)];
  const path = join(scratch({ "proofs.mts": lines.join("\n") }), "proofs.mts");
  const program = compile(path);
  const file = program.getSourceFile(path);
  return ts
    .getPreEmitDiagnostics(program, file)
    .map(({ start }) => file.getLineAndCharacterOfPosition(start).line)
    .map((line) => changed[line - 1] ?? lines[0]);
}

function javascriptFacts() {
  const entry = join(ROOT, "build/js/node/index.d.ts");
  const program = compile(entry);
  const checker = program.getTypeChecker();
  const isOurs = ({ declarations }) =>
    declarations?.some((each) => each.getSourceFile().fileName.startsWith(join(ROOT, "build/js")));
  const typeOf = (symbol) =>
    checker.typeToString(
      checker.getTypeOfSymbol(symbol),
      undefined,
      ts.TypeFormatFlags.NoTruncation,
    );
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .flatMap((exported) => {
      const symbol =
        exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const members = [
        checker.getDeclaredTypeOfSymbol(symbol),
        checker.getTypeOfSymbol(symbol),
      ].flatMap((type) => type.getProperties());
      const facts = members
        .filter(isOurs)
        .filter(({ name }) => !name.startsWith("#"))
        .map((member) => `js ${exported.name}.${member.name}: ${typeOf(member)}`);
      return [
        `js ${exported.name}${symbol.flags & ts.SymbolFlags.Function ? `: ${typeOf(symbol)}` : ""}`,
        ...facts,
      ];
    });
}

const PYTHON_FACTS = `import ast, sys
for path in sys.argv[1:]:
    tree = ast.parse(open(path).read())
    for owner in [tree, *(each for each in tree.body if isinstance(each, ast.ClassDef))]:
        prefix = f"py {owner.name}." if owner is not tree else "py "
        for node in owner.body:
            if isinstance(node, ast.FunctionDef):
                print(f"{prefix}{node.name}({ast.unparse(node.args)})")
            elif isinstance(node, ast.AnnAssign):
                print(f"{prefix}{node.target.id}: {ast.unparse(node.annotation)}")`;

function pythonFacts() {
  const paths = ["__init__", "_errors", "_recording", "_reports"].map((name) =>
    join(ROOT, `python/tunedb/${name}.py`),
  );
  return succeed(["python3", "-c", PYTHON_FACTS], paths)
    .trimEnd()
    .split("\n")
    .filter((fact) => !/^py (\w+\.)?_[a-zA-Z]/.test(fact));
}

function optionFacts() {
  const optionsOf = (name, help) => [
    `command ${name}`,
    ...[...help.matchAll(/^ {2}(?:-o, )?(--[a-z0-9-]+)( \S)?/gm)].map(
      ([, option, value]) => `command ${name} ${option}${value ? "=" : ""}`,
    ),
  ];
  const names = [...succeed(NATIVE, ["--help"]).matchAll(/^ {2}([a-z]+) {2}/gm)].map(
    ([, name]) => name,
  );
  return [
    ...names.flatMap((name) => optionsOf(name, succeed(NATIVE, [name, "--help"]))),
    ...optionsOf("worker", succeed(WORKER, ["--help"])),
  ];
}

function pathsOf(value, path) {
  if (Array.isArray(value)) {
    return value.flatMap((item) => pathsOf(item, `${path}[]`));
  }
  if (value === null) {
    return [];
  }
  return typeof value === "object"
    ? Object.entries(value).flatMap(([key, item]) => pathsOf(item, `${path}.${key}`))
    : [`${path}: ${typeof value}`];
}

const REPORTS = [
  "pick --db database/rocmlir.tdb --gpu=mi300x --explain gemm f16 m=9 n=9 k=9",
  "pick --db database/logic.tdb --gpu=mi300x --explain gemm f16 m=9 n=9 k=9",
  "pick --db database/tuned.tdb --gpu=mi300x gemm f16 m=9 n=9 k=9",
  "coverage database/rocmlir.tdb database/logic.tdb --gpu=mi300a",
  "map --db database/logic.tdb --gpu=mi300x --side=2 gemm f16 m=9 n=9 k=9",
  "audit --db database/logic.tdb --gpu=mi300x workload/short-form.txt --untuned-to OUT",
  "audit --db database/tuned.tdb --gpu=mi300x --brief workload/short-form.txt",
  "diff database/rocmlir.tdb database/tuned.tdb --gpu=mi300x --policy=best",
  "check logic/grid.yaml",
  "check logic/grid.yaml --baseline logic/range.yaml",
  "gaps --db database/logic.tdb --gpu=mi300x --data-type=f16 workload/short-form.txt",
  "diff logic/grid.yaml logic/equality.yaml --gpu=mi300x",
  "grid ../../../db/measurements/gemm-h200.debug.gz",
  "import rocmlir/shard.inc -o OUT",
  "timings results/worker.debug",
  "gen measurements/upstream.debug --base rocmlir/shard.inc -o OUT",
  "gen measurements/kernel-tuner.txt --base rocprim/layout-d.hpp -o OUT",
  "eval measurements/upstream.debug",
  "logic scan logic/grid.yaml",
  "logic derive logic/list_Alik_Bjlk_ZB.yaml -o OUT",
  "logic merge logic/grid.yaml logic/grid.yaml -o OUT",
  "tables database/logic.tdb",
  "identify workload/bench.log",
  "devices",
  "problems",
  "worker --replay results/worker.debug --space=exhaustive gemm f16 m=64 n=64 k=64 -o OUT",
];

function jsonFacts() {
  return REPORTS.flatMap((line) => {
    const words = line.split(" ").map((word) => (word === "OUT" ? join(scratch(), "out") : word));
    const [program, commandLine] =
      words[0] === "worker" ? [WORKER, words.slice(1)] : [NATIVE, words];
    const { stdout, stderr } = run(program, [...commandLine, "--json"], { cwd: SEEDS });
    return pathsOf(JSON.parse(stdout || `${line}: ${stderr}`), `json ${words[0]} `);
  });
}

export function publicFacts() {
  const facts = cFacts();
  return [
    ...new Set([
      ...facts,
      ...sizeFacts(facts),
      ...javascriptFacts(),
      ...pythonFacts(),
      ...optionFacts(),
      ...jsonFacts(),
    ]),
  ];
}
