MinimumRequiredVersion: "5.0.0"
ScheduleName: "test"
ArchitectureName: "gfx942"
DeviceNames: ["Device 0049"]
UseKdTree: true
ProblemType:
  DataType: 4
  ComputeDataType: 0
  HighPrecisionAccumulate: true
  TransposeA: false
  TransposeB: false
  UseBias: 1
  BiasDataTypeList: [0, 4]
  Activation: true
  ActivationType: "hipblaslt_all"
  UseScaleAB: "Scalar"
  UseScaleAlphaVec: 1
Solutions:
  - SolutionIndex: 0
    SolutionNameMin: "k0"
    MacroTile0: 64
    MacroTile1: 32
    DepthU: 16
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    AssertSizeLessThan: { "0": 999 }
    MatrixInstruction: [16, 16, 16, 1]
    WorkGroup: [64, 4, 1]
    BufferLoad: true
    AssertSummationElementMultiple: 2
  - SolutionIndex: 1
    SolutionNameMin: "k1"
    MacroTile0: 64
    MacroTile1: 32
    DepthU: 16
    GlobalReadVectorWidthA: 1
    GlobalReadVectorWidthB: 1
    GlobalSplitU: 2
    _GlobalAccumulation: "MultipleBuffer"
    _WorkspaceSizePerElemC: 4
    StreamK: 0
    ISA: [9, 4, 2]
ExactLogic:
  - - [64, 64, 1, 64]
    - [0, 1]
  - - [64, 64, 2, 512]
    - [1, 1]
  - - [2048, 9, 1, 8]
    - [1, 1]
  - - [2048, 2048, 1, 1024]
    - [0, 1]
LibraryType: GridBased
