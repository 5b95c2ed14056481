/** From the route to queries, and from the core's answers to routes. */
import type { Device, Library, ProblemFields, QueryOptions, Question, TableOptions } from "tunedb";
import type { Operand } from "./engine/query";
import type { Catalogue } from "./engine/service";
import { type Input, operandOf } from "./inputs/input";
import { linkTo, listIn, type Route, SWITCHED_ON } from "./route";
import type { PageProps, ViewProps } from "./view";

/** Keys that mean nothing once the library changes. */
const OF_ONE_LIBRARY: Route = {
  policy: undefined,
  problem: undefined,
  which: undefined,
  table: undefined,
  page: undefined,
  kind: undefined,
  "other-policy": undefined,
};

/** Keys that would make Pick ask another question than a link's. */
const OF_ONE_PICK: Route = {
  which: undefined,
  insist: undefined,
  top: undefined,
  tables: undefined,
  "other-tables": undefined,
  "other-device": undefined,
  "other-policy": undefined,
};

export function chosenLibrary({ route, workspace }: PageProps): Library | undefined {
  return workspace.libraries.find(({ name }) => name === route.library) ?? workspace.libraries[0];
}

/** A known product goes by its name alone, and any other by its arch too. */
export function routeOfDevice({ arch, cus, product }: Device, { products }: Catalogue): Route {
  const known = products.find((each) => each.product === product && each.arch === arch);
  return {
    device: product ?? arch,
    arch: product && !known ? arch : undefined,
    cus: cus === null || cus === known?.cus ? undefined : String(cus),
  };
}

export function largestProduct(
  arch: string | undefined,
  { products }: Catalogue,
): Catalogue["products"][number] | undefined {
  return products
    .filter((each) => each.arch === arch)
    .sort((left, right) => right.cus - left.cus)[0];
}

/** Until the user chooses: the library's example, on its arch's largest product if it names none. */
function firstDevice({ library, catalogue }: ViewProps): Route {
  const example = library.example ?? { arch: "gfx942", cus: null, product: null };
  const largest = largestProduct(example.arch, catalogue);
  return routeOfDevice(
    example.cus === null && example.product === null ? (largest ?? example) : example,
    catalogue,
  );
}

export function chosenDevice(props: ViewProps): Route {
  const { device, arch, cus } = props.route;
  const first = firstDevice(props);
  return device === undefined ? { ...first, cus: cus ?? first.cus } : { device, arch, cus };
}

export function chosenProblem({ route, library, catalogue }: ViewProps): string {
  return route.problem ?? library.example?.problem ?? catalogue.operations[0]?.example ?? "";
}

export function deviceOptions({ device, arch, cus }: Route, { products }: Catalogue): QueryOptions {
  const isProduct = arch !== undefined || products.some(({ product }) => product === device);
  return { ...(isProduct ? { gpu: device, arch } : { arch: device }), cus: cus || undefined };
}

/** The options of all loaded libraries that are set. Every view that sends them shows them. */
export function libraryOptions({ route, workspace }: PageProps): QueryOptions {
  const settings = workspace.libraries
    .flatMap(({ options }) => options)
    .map(({ name, value }) => [name, value === null ? route[name] === SWITCHED_ON : route[name]])
    .filter(([, value]) => value);
  return { libraryOptions: Object.fromEntries(settings) };
}

/** A policy counts only if one of the libraries has it. */
export function policyAmong(name: string | undefined, libraries: Library[]): string | undefined {
  return libraries.flatMap(({ policies }) => policies).find((policy) => policy.name === name)?.name;
}

export function sheetOptions(route: Route): TableOptions {
  const order = (["row", "column"] as const).find((each) => each === route.order);
  return { dataType: route["data-type"], trans: route.trans, order };
}

/** The sources that a key of the route names, or all when it names none that is loaded. */
export function chosenSources({ workspace }: PageProps, names?: string): Input[] {
  const named = listIn(names).flatMap((name) =>
    workspace.sources.filter((each) => each.name === name),
  );
  return named.length > 0 ? named : workspace.sources;
}

export function tablesOf(props: PageProps, names?: string): { db: Operand[] } {
  return { db: chosenSources(props, names).map(operandOf) };
}

/** A command that names neither tables nor a library would ask those that are installed. */
export function bundledLibrary({ workspace }: PageProps): string | undefined {
  return workspace.sources[0]?.origin === "bundled" ? workspace.libraries[0]?.name : undefined;
}

export function firstWord(line: string): string {
  return line.trim().split(/\s/, 1)[0] ?? "";
}

/** The short form, which the page's own form writes, is the one that names no library. */
function isShortForm(line: string, { catalogue, workspace }: PageProps): boolean {
  const word = firstWord(line).toLowerCase();
  const isOperation =
    catalogue.operations.some(({ name }) => name === word) ||
    workspace.tables.some(({ operation }) => operation === word);
  return isOperation && !/\s-/.test(line);
}

function hasOperationOf(line: string, library: string, { workspace }: PageProps): boolean {
  const operation = firstWord(line).toLowerCase();
  return workspace.tables.some(
    (table) => table.library === library && table.operation === operation,
  );
}

/** The chosen library, unless only another has tables of the line's operation. */
function libraryOfShortForm(line: string, props: ViewProps): Library {
  const { library, workspace } = props;
  return (
    [library, ...workspace.libraries].find(({ name }) => hasOperationOf(line, name, props)) ??
    library
  );
}

/** A typed problem stays if the library can take it. Another library's line is then put to it. */
export function routeOfLibrary(props: PageProps, library: string): Route {
  const { problem, view } = props.route;
  const isOwnLine = problem !== undefined && !isShortForm(problem, props);
  const stays = problem !== undefined && (isOwnLine || hasOperationOf(problem, library, props));
  const insist = isOwnLine && view !== "coverage" ? SWITCHED_ON : undefined;
  return { ...OF_ONE_LIBRARY, library, problem: stays ? problem : undefined, insist };
}

/** A library's own line chooses the library and its policy, unless the user insists on others. */
export function lineOptions(props: ViewProps, line: string): QueryOptions {
  const insists = props.route.insist === SWITCHED_ON;
  const common = {
    ...deviceOptions(chosenDevice(props), props.catalogue),
    ...libraryOptions(props),
  };
  if (!insists && !isShortForm(line, props)) {
    return { ...common, library: bundledLibrary(props) };
  }
  const library = insists ? props.library : libraryOfShortForm(line, props);
  return { ...common, library: library.name, policy: policyAmong(props.route.policy, [library]) };
}

export interface Asked extends Question {
  library: string;
  policy?: string | null;
}

/** What makes the short form ask whoever gave an answer. Two BLAS libraries share one name. */
export function routeOfAnswerer(
  props: ViewProps,
  { library, policy }: Pick<Asked, "library" | "policy">,
): Route {
  const answerer = props.workspace.libraries.find(({ name }) => name === library);
  const isKept = library === props.library.name && props.route.policy === policy;
  return { library, policy: policy && (answerer?.is_blas || isKept) ? policy : undefined };
}

export function linkToPick(props: ViewProps, asked: Asked, more: Route = {}): string {
  return linkTo({
    ...props.route,
    ...(asked.library === props.library.name ? {} : OF_ONE_LIBRARY),
    ...OF_ONE_PICK,
    ...routeOfDevice(asked, props.catalogue),
    ...routeOfAnswerer(props, asked),
    view: "pick",
    problem: asked.problem,
    ...more,
  });
}

export function linkToTable({ route }: PageProps, library: string, table: string): string {
  const filters = {
    architecture: undefined,
    devices: undefined,
    holes: undefined,
    served: undefined,
  };
  return linkTo({ ...route, ...OF_ONE_LIBRARY, ...filters, view: "coverage", library, table });
}

/** The operations of a library whose tables each hold all types. Other libraries have none. */
export function algorithmsOf({ workspace, library, catalogue }: ViewProps): string[] {
  const hasSizes = (operation: string): boolean =>
    catalogue.operations.some(
      ({ name, fields }) =>
        name === operation && fields.filter(({ kind }) => kind === "size").length > 1,
    );
  const operations = workspace.tables
    .filter((table) => table.library === library.name && !table.type)
    .map(({ operation }) => operation);
  return operations.some(hasSizes) ? [] : [...new Set(operations)];
}

export function toLine({ operation, type, values }: ProblemFields): string {
  const settings = Object.entries(values).filter(([, value]) => value.trim() !== "");
  return [operation, type, ...settings.map(([name, value]) => `${name}=${value}`)].join(" ");
}
