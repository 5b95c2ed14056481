import type { JSX } from "preact";
import type { Audit, BriefAnswer } from "tunedb";
import { type Column, DataTable } from "../parts/data-table";
import { Tag } from "../parts/stats";
import type { ViewProps } from "../view";
import { figure, percent, share } from "../words";
import { GRADES } from "./grades";
import { linkToRow } from "./links";

const GRADE_ORDER = Object.keys(GRADES);

export function ProblemTable(
  props: ViewProps & { audit: Audit<BriefAnswer>; problems: BriefAnswer[] },
): JSX.Element {
  const { audit } = props;
  const columns: Column<BriefAnswer>[] = [
    {
      title: "Time",
      width: 76,
      isNumber: true,
      value: (row) => row.time_us,
      show: (row) =>
        `${row.time_source === "estimate" ? "~" : ""}${share(row.time_us, audit.time_us)}`,
    },
    {
      title: "FLOPs",
      width: 76,
      isNumber: true,
      value: (row) => row.flops,
      show: (row) => share(row.flops, audit.flops),
    },
    {
      title: "Calls",
      width: 92,
      isNumber: true,
      value: (row) => row.calls,
      show: (row) => figure(row.calls),
    },
    {
      title: "Grade",
      width: 112,
      value: (row) => `${GRADE_ORDER.indexOf(row.grade) + 1}. ${GRADES[row.grade].words}`,
      show: ({ grade }) => <Tag tone={GRADES[grade].tone} text={GRADES[grade].words} />,
    },
    {
      title: "Problem",
      width: 420,
      value: (row) => row.problem,
      show: (row) => <a href={linkToRow(props, row)}>{row.problem}</a>,
    },
    {
      title: "Padding",
      width: 86,
      isNumber: true,
      value: (row) => row.padding_percent,
      show: (row) => (row.padding_percent === null ? null : percent(row.padding_percent)),
    },
    {
      title: "Pick",
      value: (row) => row.label,
      show: (row) => row.label && <code>{row.label}</code>,
    },
    props.problems.some((row) => row.ran !== undefined)
      ? { title: "Ran", value: (row) => row.ran ?? null, show: (row) => <code>{row.ran}</code> }
      : {
          title: "Table",
          value: (row) => row.table,
          show: (row) => row.table && <code>{row.table}</code>,
        },
  ];
  return (
    <DataTable
      {...props}
      label="Problems"
      columns={columns}
      rows={props.problems}
      shownRows={16}
      usualSort="-Time"
    />
  );
}
