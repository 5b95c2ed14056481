/** The controls of a query's device, library, policy and options. */
import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { Library, LibraryOption } from "tunedb";
import { chosenDevice, policyAmong, routeOfLibrary } from "../asking";
import { type Route, SWITCHED_ON } from "../route";
import type { PageProps, ViewProps } from "../view";
import { Choice, type Option, RoutedChoice, Text } from "./fields";

/** The archs of the GPUs that only the tables name, as an engine's files do. */
function namedInTables({ catalogue, workspace }: PageProps): Map<string, string> {
  const known = new Set(catalogue.products.map(({ product }) => product));
  return new Map(
    workspace.tables.flatMap(({ product, arch }) =>
      product && !known.has(product) ? [[product, arch] as const] : [],
    ),
  );
}

export function routeOfChoice(props: PageProps, device: string): Route {
  return { device, arch: namedInTables(props).get(device), cus: undefined };
}

export function deviceChoices(props: PageProps): Option[] {
  const { products, archs } = props.catalogue;
  const families = new Map(archs.map(({ arch, family }) => [arch, family]));
  return [
    ...products.map(({ product, arch }) => ({
      value: product,
      text: `${product} · ${arch}`,
      group: `${families.get(arch) ?? "Other"} products`,
    })),
    ...archs.map(({ arch }) => ({ value: arch, group: "Archs" })),
    ...[...namedInTables(props).keys()]
      .sort()
      .map((value) => ({ value, group: "As the tables name them" })),
  ];
}

export function DeviceControls(props: ViewProps): JSX.Element {
  const { device = "", arch, cus } = chosenDevice(props);
  const product = props.catalogue.products.find((each) => each.product === device);
  const choices = useMemo(() => deviceChoices(props), [props.workspace.tables]);
  return (
    <>
      <Choice
        label="GPU"
        value={device}
        options={choices}
        onChange={(chosen) => props.edit(routeOfChoice(props, chosen))}
      />
      <Text
        label="CUs"
        isNumber
        placeholder={String(product?.cus ?? "any")}
        value={cus}
        onChange={(count) => props.edit({ device, arch, cus: count || undefined })}
      />
    </>
  );
}

export function libraryChoices({ workspace }: PageProps): Option[] {
  return workspace.libraries.map(({ name, title }) => ({ value: name, text: title }));
}

export function LibraryChoice(props: ViewProps): JSX.Element | null {
  const { edit, library } = props;
  return props.workspace.libraries.length < 2 ? null : (
    <Choice
      label="Library"
      value={library.name}
      options={libraryChoices(props)}
      onChange={(name) => edit(routeOfLibrary(props, name))}
    />
  );
}

export function policyNames(libraries: Library[]): string[] {
  return [...new Set(libraries.flatMap(({ policies }) => policies.map(({ name }) => name)))];
}

interface PolicyProps extends ViewProps {
  /** The policy that the query names. */
  asked: string | undefined;
  /** The policy of the latest answer. */
  inForce?: string;
}

export function PolicyChoice({ edit, library, asked, inForce }: PolicyProps): JSX.Element {
  const isUsual = !asked && policyAmong(inForce, [library]);
  const unset = isUsual ? `usual: ${inForce}` : "usual";
  return (
    <Choice
      label="Policy"
      value={asked ?? ""}
      options={[{ value: "", text: unset }, ...policyNames([library])]}
      onChange={(policy) =>
        edit({
          library: library.name,
          policy: policy || undefined,
          insist: policy ? SWITCHED_ON : undefined,
        })
      }
    />
  );
}

/** For a table of shapes that does not say these things itself. */
export function SheetControls({ route, edit, catalogue }: PageProps): JSX.Element {
  const routed = { route, edit, unset: "not given" };
  const setCount = ["data-type", "trans", "order"].filter((name) => route[name]).length;
  return (
    <details open={setCount > 0 || undefined}>
      <summary>For sheets of shapes{setCount > 0 && ` (${setCount} set)`}</summary>
      <div class="toolbar">
        <RoutedChoice {...routed} name="data-type" label="Type" options={catalogue.types} />
        <RoutedChoice
          {...routed}
          name="trans"
          label="Transposes"
          options={["NN", "NT", "TN", "TT"]}
        />
        <RoutedChoice {...routed} name="order" label="Order" options={["row", "column"]} />
      </div>
    </details>
  );
}

function OptionControl({
  route,
  edit,
  option,
}: PageProps & { option: LibraryOption }): JSX.Element {
  const { name, value, help } = option;
  const id = useId();
  return (
    <label class="option" for={id}>
      <span>
        <code>{name}</code>
        <span class="quiet">{help}</span>
      </span>
      {value === null ? (
        <input
          id={id}
          type="checkbox"
          checked={route[name] === SWITCHED_ON}
          onChange={(event) =>
            edit({ [name]: event.currentTarget.checked ? SWITCHED_ON : undefined })
          }
        />
      ) : (
        <input
          id={id}
          value={route[name] ?? ""}
          placeholder={value}
          onInput={(event) => edit({ [name]: event.currentTarget.value || undefined })}
        />
      )}
    </label>
  );
}

/** Shows the options of the libraries that a view asks, and of any other that has one set. */
export function LibraryOptions(props: PageProps & { asked: Library[] }): JSX.Element {
  const panels = props.workspace.libraries.map((library) => {
    const { name, options, title } = library;
    const set = options.filter((option) => props.route[option.name]).map((option) => option.name);
    const isShown = set.length > 0 || (options.length > 0 && props.asked.includes(library));
    return (
      isShown && (
        <details key={name} class="options">
          <summary>
            Options for {title}
            {set.length > 0 && <strong>: {set.join(", ")}</strong>}
          </summary>
          {options.map((option) => (
            <OptionControl key={option.name} {...props} option={option} />
          ))}
        </details>
      )
    );
  });
  return <>{panels}</>;
}
