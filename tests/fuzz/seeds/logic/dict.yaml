# Größe
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx942
DeviceNames: [Device 0049]
ProblemType:
  DataType: 2
  TransposeA: True
DefaultSolution:
  Unknown: &a [1, "b"]
  Again: *a
Solutions:
  - DepthU: 8
    SolutionIndex: 0
    SolutionNameMin: Cijk_Alik_Bjlk_ZB_0
ExactLogic:
  - - [64, 64, 1, 32]
    - [0, 1.5]
  - - [64, 64, 8, 32]
    - [0, 1.5]
  - - [128, 64, 1, 32]
    - [0, 1.5]
LibraryType: GridBased
