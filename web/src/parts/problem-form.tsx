import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ProblemField, ProblemFields } from "tunedb";
import { type Asked, algorithmsOf, firstWord, routeOfAnswerer, toLine } from "../asking";
import type { ViewProps } from "../view";
import { Choice, Flag, Text } from "./fields";

const OTHER_TYPES = ["type_b", "out", "compute"];

interface FieldProps {
  field: ProblemField;
  value: string | undefined;
  onChange(value: string): void;
}

function Field({ field, value, onChange }: FieldProps): JSX.Element {
  if (field.choices) {
    return (
      <Choice
        label={field.name}
        value={value ?? field.default ?? ""}
        options={field.choices}
        onChange={onChange}
      />
    );
  }
  if (field.kind === "flag") {
    return (
      <Flag
        label={field.name}
        isOn={value === "true"}
        onChange={(isOn) => onChange(isOn ? "true" : "")}
      />
    );
  }
  return (
    <Text
      label={field.name}
      isNumber={field.kind === "size"}
      placeholder={field.default ?? ""}
      value={value}
      onChange={onChange}
    />
  );
}

interface FieldsProps {
  fields: ProblemField[];
  form: ProblemFields;
  onChange(changes: Partial<ProblemFields>): void;
}

function Fields({ fields, form, onChange }: FieldsProps): JSX.Element {
  return (
    <>
      {[false, true].map((wantsFlags) => (
        <div key={String(wantsFlags)} class={wantsFlags ? "fields flags" : "fields"}>
          {fields
            .filter(({ kind }) => (kind === "flag") === wantsFlags)
            .map((field) => (
              <Field
                key={field.name}
                field={field}
                value={form.values[field.name]}
                onChange={(value) => onChange({ values: { ...form.values, [field.name]: value } })}
              />
            ))}
        </div>
      ))}
    </>
  );
}

/** The problem as fields, which the form and the map's sliders edit together. */
export interface Form {
  fields: ProblemFields | undefined;
  change(changes: Partial<ProblemFields>): void;
}

/** The answer to the latest line that the core could read. */
type Parsed = Pick<Asked, "library" | "policy"> & { problem_fields?: ProblemFields };

export function useForm(props: ViewProps, line: string, parsed: Parsed | undefined): Form {
  // While the line is the form's own, the form keeps what was typed, even if that is no problem yet.
  const [typed, setTyped] = useState<ProblemFields>();
  const isOwn = typed !== undefined && toLine(typed) === line;
  const fields = isOwn ? typed : parsed?.problem_fields;
  function change(changes: Partial<ProblemFields>): void {
    const changed = { operation: "", type: "i32", values: {}, ...fields, ...changes };
    const isTranslated = parsed && firstWord(line) !== fields?.operation;
    setTyped(changed);
    props.edit({
      ...(isTranslated && routeOfAnswerer(props, parsed)),
      problem: toLine(changed),
      which: undefined,
    });
  }
  return { fields, change };
}

export function ProblemForm(props: ViewProps & { form: Form }): JSX.Element {
  const { catalogue, edit } = props;
  const { fields: form, change } = props.form;
  const operation = catalogue.operations.find(({ name }) => name === form?.operation);
  const algorithms = algorithmsOf(props);
  const names = algorithms.length > 0 ? algorithms : catalogue.operations.map(({ name }) => name);

  function chooseOperation(chosen: string): void {
    const example = catalogue.operations.find(({ name }) => name === chosen)?.example;
    if (example && algorithms.length === 0) {
      edit({ problem: example, which: undefined });
    } else {
      change({ operation: chosen, values: {} });
    }
  }
  /** The other types went with the old one. */
  function chooseType(type: string): void {
    const values = Object.entries(form?.values ?? {}).filter(
      ([name]) => !OTHER_TYPES.includes(name),
    );
    change({ type, values: Object.fromEntries(values) });
  }

  const isField = (name: string): boolean =>
    [...(operation?.fields ?? []), ...(operation?.blas_options ?? [])].some(
      (field) => field.name === name,
    );
  const optionCount = operation?.blas_options.filter(({ name }) => form?.values[name]).length ?? 0;
  return (
    <>
      <div class="fields two">
        <Choice
          label="Operation"
          value={form?.operation ?? ""}
          options={names}
          onChange={chooseOperation}
        />
        {form &&
          (algorithms.length > 0 ? (
            <Text label="Types" value={form.type} onChange={(type) => change({ type })} />
          ) : (
            <Choice
              label="Type"
              value={form.type}
              options={catalogue.types}
              onChange={chooseType}
            />
          ))}
        {OTHER_TYPES.filter((name) => form?.values[name] && !isField(name)).map((name) => (
          <Choice
            key={name}
            label={name}
            value={form?.values[name] ?? ""}
            options={[{ value: "", text: "as the type" }, ...catalogue.types]}
            onChange={(type) => change({ values: { ...form?.values, [name]: type } })}
          />
        ))}
      </div>
      {form && operation && algorithms.length === 0 && (
        <Fields fields={operation.fields} form={form} onChange={change} />
      )}
      {form && operation && operation.blas_options.length > 0 && (
        <details>
          <summary>BLAS options{optionCount > 0 && ` (${optionCount} set)`}</summary>
          <Fields fields={operation.blas_options} form={form} onChange={change} />
        </details>
      )}
    </>
  );
}

/** A line of another kind chooses its own library again. */
export function ProblemLine({ route, edit, line }: ViewProps & { line: string }): JSX.Element {
  function type(problem: string): void {
    const insist = firstWord(problem) === firstWord(line) ? route.insist : undefined;
    edit({ problem, insist, which: undefined });
  }
  return (
    <label class="field">
      Problem, or any line of a log
      <textarea
        rows={3}
        spellcheck={false}
        value={line}
        onInput={(event) => type(event.currentTarget.value)}
      />
    </label>
  );
}
