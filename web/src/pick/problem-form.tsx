import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ProblemField, ProblemFields, ProblemSyntax } from "tunedb";

interface ChoiceProps {
  label: string;
  value: string;
  choices: string[];
  onChange(value: string): void;
}

function Choice({ label, value, choices, onChange }: ChoiceProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    </label>
  );
}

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
        choices={field.choices}
        onChange={onChange}
      />
    );
  }
  if (field.kind === "flag") {
    return (
      <label class="flag">
        <input
          type="checkbox"
          checked={value === "true"}
          onChange={(event) => onChange(event.currentTarget.checked ? "true" : "")}
        />
        {field.name}
      </label>
    );
  }
  return (
    <label class="field">
      {field.name}
      <input
        inputMode={field.kind === "size" ? "numeric" : "text"}
        placeholder={field.default ?? ""}
        value={value ?? ""}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

function toLine({ operation, type, values }: ProblemFields): string {
  const settings = Object.entries(values).filter(([, value]) => value.trim() !== "");
  return [operation, type, ...settings.map(([name, value]) => `${name}=${value}`)].join(" ");
}

interface ProblemFormProps {
  syntax: ProblemSyntax;
  line: string;
  /** The core's reading of the latest line that it could read. */
  parsed: ProblemFields | undefined;
  onEdit(line: string): void;
}

export function ProblemForm({
  syntax,
  line,
  parsed,
  onEdit,
}: ProblemFormProps): JSX.Element | null {
  // While the line is the form's own, the form keeps what was typed, even if that is no problem yet.
  const [typed, setTyped] = useState<ProblemFields>();
  const form = typed && toLine(typed) === line ? typed : parsed;
  const operation = syntax.operations.find(({ name }) => name === form?.operation);
  if (!form || !operation) {
    return null;
  }
  const change = (changes: Partial<ProblemFields>): void => {
    setTyped({ ...form, ...changes });
    onEdit(toLine({ ...form, ...changes }));
  };
  const optionCount = operation.blas_options.filter(({ name }) => form.values[name]).length;
  const fieldsOf = (fields: ProblemField[], wantFlags: boolean): JSX.Element[] =>
    fields
      .filter(({ kind }) => (kind === "flag") === wantFlags)
      .map((field) => (
        <Field
          key={field.name}
          field={field}
          value={form.values[field.name]}
          onChange={(value) => change({ values: { ...form.values, [field.name]: value } })}
        />
      ));
  return (
    <>
      <div class="fields">
        <Choice
          label="Operation"
          value={form.operation}
          choices={syntax.operations.map(({ name }) => name)}
          onChange={(chosen) =>
            onEdit(syntax.operations.find(({ name }) => name === chosen)?.example ?? "")
          }
        />
        <Choice
          label="Type"
          value={form.type}
          choices={syntax.types}
          onChange={(type) => change({ type })}
        />
      </div>
      <div class="fields">{fieldsOf(operation.fields, false)}</div>
      <div class="fields">{fieldsOf(operation.fields, true)}</div>
      {operation.blas_options.length > 0 && (
        <details>
          <summary>BLAS options{optionCount > 0 && ` (${optionCount} set)`}</summary>
          <div class="fields">{fieldsOf(operation.blas_options, false)}</div>
          <div class="fields">{fieldsOf(operation.blas_options, true)}</div>
        </details>
      )}
    </>
  );
}
