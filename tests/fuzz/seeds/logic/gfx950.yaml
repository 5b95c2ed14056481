MinimumRequiredVersion: "5.0.0"
ScheduleName: "test"
ArchitectureName: "gfx950"
DeviceNames: ["Device 75a0", "Device 75a3"]
ProblemType:
  DataType: 15
  ComputeDataType: 0
  HighPrecisionAccumulate: true
  TransposeA: false
  TransposeB: false
  DestDataType: 4
  UseScaleCD: true
  UseE: true
  Gradient: true
Solutions:
  - SolutionIndex: 0
    SolutionNameMin: "k0"
    MacroTile0: 64
    MacroTile1: 32
    DepthU: 16
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    StreamK: 3
    WorkGroupMappingXCC: 8
    AssertFree0ElementMultiple: 8
ExactLogic:
  - - [64, 64, 1, 64]
    - [0, 9]
LibraryType: Equality
