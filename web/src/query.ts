/** From the route to the core's options, and from the core's answers to routes. */
import type { Device, Library, ProblemFields, QueryOptions, Question } from "tunedb";
import type { Catalogue } from "./engine/service";
import { linkTo, type Route, SWITCHED_ON } from "./route";
import type { ViewProps } from "./view";

/** Keys that mean nothing once the library changes. */
export const OF_ONE_LIBRARY: Route = {
  policy: undefined,
  problem: undefined,
  table: undefined,
  page: undefined,
  kind: undefined,
  "other-policy": undefined,
};

/** A known product goes by its name alone. */
function routeOfDevice({ arch, cus, product }: Device, { products }: Catalogue): Route {
  const known = products.find((each) => each.product === product && each.arch === arch);
  return {
    device: known?.product ?? arch,
    cus: cus === null || cus === known?.cus ? undefined : String(cus),
  };
}

/** Until the user chooses: the library's example, on its arch's largest product if it names none. */
function firstDevice({ library, catalogue }: ViewProps): Route {
  const example = library.example ?? { arch: "gfx942", cus: null, product: null };
  const [largest] = catalogue.products
    .filter(({ arch }) => arch === example.arch)
    .sort((left, right) => right.cus - left.cus);
  return routeOfDevice(
    example.cus === null && example.product === null ? (largest ?? example) : example,
    catalogue,
  );
}

export function chosenDevice(props: ViewProps): Route {
  const { device, cus } = props.route;
  const first = firstDevice(props);
  return device === undefined ? { device: first.device, cus: cus ?? first.cus } : { device, cus };
}

export function chosenProblem({ route, library, catalogue }: ViewProps): string {
  return route.problem ?? library.example?.problem ?? catalogue.operations[0]?.example ?? "";
}

export function deviceOptions({ device, cus }: Route, { products }: Catalogue): QueryOptions {
  const isProduct = products.some(({ product }) => product === device);
  return { [isProduct ? "gpu" : "arch"]: device, cus: cus || undefined };
}

export function libraryOptions(route: Route, library: Library): QueryOptions {
  const settings = library.options.map(({ name, value }) => [
    name,
    value === null ? route[name] === SWITCHED_ON : route[name] || undefined,
  ]);
  return {
    library: library.name,
    policy: route.policy || undefined,
    libraryOptions: Object.fromEntries(settings),
  };
}

export function queryOptions(props: ViewProps): QueryOptions {
  return {
    ...deviceOptions(chosenDevice(props), props.catalogue),
    ...libraryOptions(props.route, props.library),
  };
}

export function linkToPick(
  { route, catalogue, library }: ViewProps,
  question: Question,
  asked = library.name,
): string {
  return linkTo({
    ...route,
    ...(asked === library.name ? {} : OF_ONE_LIBRARY),
    ...routeOfDevice(question, catalogue),
    view: "pick",
    library: asked,
    problem: question.problem,
  });
}

/** The operations of a library whose tables each hold all types. Other libraries have none. */
export function algorithmsOf({
  sources,
  library,
}: Pick<ViewProps, "sources" | "library">): string[] {
  const tables = sources.workspace.tables.filter(
    (table) => table.library === library.name && !table.type,
  );
  return [...new Set(tables.map(({ operation }) => operation))];
}

export function toLine({ operation, type, values }: ProblemFields): string {
  const settings = Object.entries(values).filter(([, value]) => value.trim() !== "");
  return [operation, type, ...settings.map(([name, value]) => `${name}=${value}`)].join(" ");
}
