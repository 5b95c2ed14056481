/** The controls of a query's device, library, policy and options. */
import type { JSX } from "preact";
import type { Library, LibraryOption } from "tunedb";
import type { Catalogue } from "../engine/service";
import { chosenDevice, OF_ONE_LIBRARY } from "../query";
import { SWITCHED_ON } from "../route";
import type { ViewProps } from "../view";
import { Choice, type Option, Text } from "./fields";

export function deviceChoices({ products, archs }: Catalogue): Option[] {
  const families = new Map(archs.map(({ arch, family }) => [arch, family]));
  return [
    ...products.map(({ product, arch }) => ({
      value: product,
      text: `${product} · ${arch}`,
      group: `${families.get(arch) ?? "Other"} products`,
    })),
    ...archs.map(({ arch }) => ({ value: arch, group: "Archs" })),
  ];
}

export function DeviceControls(props: ViewProps): JSX.Element {
  const { device = "", cus } = chosenDevice(props);
  const product = props.catalogue.products.find((each) => each.product === device);
  return (
    <>
      <Choice
        label="GPU"
        value={device}
        options={deviceChoices(props.catalogue)}
        onChange={(chosen) => props.edit({ device: chosen, cus: undefined })}
      />
      <Text
        label="CUs"
        isNumber
        placeholder={String(product?.cus ?? "any")}
        value={cus}
        onChange={(count) => props.edit({ device, cus: count || undefined })}
      />
    </>
  );
}

export function LibraryChoice({ edit, sources, library }: ViewProps): JSX.Element | null {
  const { libraries } = sources.workspace;
  return libraries.length < 2 ? null : (
    <Choice
      label="Library"
      value={library.name}
      options={libraries.map(({ name, title }) => ({ value: name, text: title }))}
      onChange={(name) => edit({ ...OF_ONE_LIBRARY, library: name })}
    />
  );
}

export function policyChoices(libraries: Library[], unnamed: string): Option[] {
  const names = new Set(libraries.flatMap(({ policies }) => policies.map(({ name }) => name)));
  return [{ value: "", text: unnamed }, ...[...names].map((value) => ({ value }))];
}

/** `inForce` is the policy of the latest answer, which names the default. */
export function PolicyChoice({
  route,
  edit,
  library,
  inForce,
}: ViewProps & { inForce?: string }): JSX.Element {
  const unnamed = inForce && !route.policy ? `${inForce} (the source's)` : "the source's";
  return (
    <Choice
      label="Policy"
      value={route.policy ?? ""}
      options={policyChoices([library], unnamed)}
      onChange={(policy) => edit({ policy: policy || undefined })}
    />
  );
}

function OptionControl({
  route,
  edit,
  option,
}: ViewProps & { option: LibraryOption }): JSX.Element {
  const { name, value, help } = option;
  return (
    <label class="option" for={`option-${name}`}>
      <span>
        <code>{name}</code>
        <span class="quiet">{help}</span>
      </span>
      {value === null ? (
        <input
          id={`option-${name}`}
          type="checkbox"
          checked={route[name] === SWITCHED_ON}
          onChange={(event) =>
            edit({ [name]: event.currentTarget.checked ? SWITCHED_ON : undefined })
          }
        />
      ) : (
        <input
          id={`option-${name}`}
          value={route[name] ?? ""}
          placeholder={value}
          onInput={(event) => edit({ [name]: event.currentTarget.value || undefined })}
        />
      )}
    </label>
  );
}

export function LibraryOptions(props: ViewProps): JSX.Element | null {
  const { options, title } = props.library;
  const setCount = options.filter(({ name }) => props.route[name]).length;
  return options.length === 0 ? null : (
    <details>
      <summary>
        Options for {title}
        {setCount > 0 && ` (${setCount} set)`}
      </summary>
      {options.map((option) => (
        <OptionControl key={option.name} {...props} option={option} />
      ))}
    </details>
  );
}
