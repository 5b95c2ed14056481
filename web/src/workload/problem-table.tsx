import type { JSX } from "preact";
import type { BriefAnswer } from "tunedb";
import { type Column, DataTable } from "../parts/data-table";
import { Tag } from "../parts/stats";
import { linkToPick } from "../query";
import type { ViewProps } from "../view";
import { figure, percent } from "../words";
import { GRADES } from "./grades";

const GRADE_ORDER = Object.keys(GRADES);

export function ProblemTable(props: ViewProps & { problems: BriefAnswer[] }): JSX.Element {
  const columns: Column<BriefAnswer>[] = [
    {
      title: "Time",
      width: 76,
      isNumber: true,
      value: (row) => row.time_us,
      show: (row) => `${row.time_source === "estimate" ? "~" : ""}${percent(row.time_percent)}`,
    },
    {
      title: "FLOPs",
      width: 76,
      isNumber: true,
      value: (row) => row.flops,
      show: (row) => percent(row.flops_percent),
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
      width: 440,
      value: (row) => row.problem,
      show: (row) => <a href={linkToPick(props, row, row.library)}>{row.problem}</a>,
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
    { title: "Table", value: (row) => row.table },
  ];
  if (props.problems.some((row) => row.ran !== undefined)) {
    columns.push({
      title: "Ran",
      value: (row) => row.ran ?? null,
      show: (row) => <code>{row.ran}</code>,
    });
  }
  return (
    <DataTable
      label="Problems"
      columns={columns}
      rows={props.problems}
      shownRows={16}
      sort={props.route.sort ?? "-Time"}
      onSort={(sort) => props.edit({ sort })}
    />
  );
}
