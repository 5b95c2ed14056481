/** Labelled controls. */
import type { ComponentChildren, JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import { SWITCHED_ON } from "../route";
import type { PageProps } from "../view";

export interface Option {
  value: string;
  text?: string;
  group?: string;
}

interface ChoiceProps {
  label: string;
  value: string;
  options: (string | Option)[];
  onChange(value: string): void;
}

function toElement({ value, text }: Option): JSX.Element {
  return (
    <option key={value} value={value}>
      {text ?? value}
    </option>
  );
}

function toElements(options: Option[]): ComponentChildren {
  return [...new Set(options.map(({ group }) => group))].map((group) => {
    const members = options.filter((option) => option.group === group).map(toElement);
    return group ? (
      <optgroup key={group} label={group}>
        {members}
      </optgroup>
    ) : (
      members
    );
  });
}

/** A value that is none of the options, as from a link, becomes one. */
export function Choice({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  const id = useId();
  const given = options.map(
    (option): Option => (typeof option === "string" ? { value: option } : option),
  );
  const all = given.some((option) => option.value === value) ? given : [{ value }, ...given];
  const elements = useMemo(() => toElements(all), [JSON.stringify(all)]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {elements}
      </select>
    </div>
  );
}

interface TextProps {
  label: string;
  value: string | undefined;
  placeholder?: string;
  isNumber?: boolean;
  onChange(value: string): void;
}

export function Text({ label, value, placeholder, isNumber, onChange }: TextProps): JSX.Element {
  return (
    <label class={isNumber ? "field narrow" : "field"}>
      {label}
      <input
        inputMode={isNumber ? "numeric" : "text"}
        spellcheck={false}
        placeholder={placeholder}
        value={value ?? ""}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

interface FlagProps {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

export function Flag({ label, isOn, onChange }: FlagProps): JSX.Element {
  return (
    <label class="flag">
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

type Routed = Pick<PageProps, "route" | "edit"> & { name: string };

/** These hold the value of one key of the route. */
export function RoutedText({
  route,
  edit,
  name,
  ...rest
}: Routed & Omit<TextProps, "value" | "onChange">): JSX.Element {
  return (
    <Text
      {...rest}
      value={route[name]}
      onChange={(value) => edit({ [name]: value || undefined })}
    />
  );
}

export function RoutedFlag({ route, edit, name, label }: Routed & { label: string }): JSX.Element {
  return (
    <Flag
      label={label}
      isOn={route[name] === SWITCHED_ON}
      onChange={(isOn) => edit({ [name]: isOn ? SWITCHED_ON : undefined })}
    />
  );
}

interface RoutedChoiceProps extends Routed, Pick<ChoiceProps, "label" | "options"> {
  /** The words for having chosen none. */
  unset: string;
}

/** A value of the route that is none of the options counts as unset. */
export function RoutedChoice({
  route,
  edit,
  name,
  label,
  options,
  unset,
}: RoutedChoiceProps): JSX.Element {
  const isKnown = options.some(
    (each) => (typeof each === "string" ? each : each.value) === route[name],
  );
  return (
    <Choice
      label={label}
      value={isKnown ? (route[name] ?? "") : ""}
      options={[{ value: "", text: unset }, ...options]}
      onChange={(value) => edit({ [name]: value || undefined })}
    />
  );
}
