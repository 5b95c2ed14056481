import type { JSX } from "preact";

export type Tone = "good" | "doubtful" | "bad" | "plain";

export interface Stat {
  name: string;
  value: string;
  tone?: Tone;
}

export function Stats({ stats }: { stats: Stat[] }): JSX.Element {
  return (
    <dl class="stats">
      {stats.map(({ name, value, tone }) => (
        <div key={name} class={tone}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Tag({ tone, text }: { tone: Tone; text: string }): JSX.Element {
  return <span class={`tag ${tone}`}>{text}</span>;
}
