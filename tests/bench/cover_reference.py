"""What a user would otherwise run: pandas and CBC, for the cover alone. Prints its size."""

import sys

import pandas
import pulp

PROBLEM: list[str] = ["TransA", "TransB", "G", "M", "K", "N"]

rows = pandas.read_csv(sys.argv[1], sep="\t")
speeds = rows.groupby(PROBLEM + ["PerfConfig"], as_index=False)["TFlops"].max()
covering = speeds[speeds["TFlops"] >= 0.93 * speeds.groupby(PROBLEM)["TFlops"].transform("max")]
chosen = {
    config: pulp.LpVariable(f"x{number}", cat="Binary")
    for number, config in enumerate(sorted(set(covering["PerfConfig"])))
}
model = pulp.LpProblem("cover", pulp.LpMinimize)
model += pulp.lpSum(chosen.values())
for _, configs in covering.groupby(PROBLEM)["PerfConfig"]:
    model += pulp.lpSum(chosen[config] for config in configs) >= 1
model.solve(pulp.COIN_CMD(msg=False))
print(round(model.objective.value()))
