MinimumRequiredVersion: "5.0.0"
ScheduleName: "test"
ArchitectureName: "gfx942"
DeviceNames: ["Device 0049"]
ProblemType:
  DataType: 4
  ComputeDataType: 0
  HighPrecisionAccumulate: true
  TransposeA: false
  TransposeB: false
Solutions:
  - SolutionIndex: 0
    SolutionNameMin: "k0"
    MacroTile0: 64
    MacroTile1: 32
    DepthU: 16
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    GlobalSplitU: 2
ExactLogic: null
LibraryType: FreeSize
