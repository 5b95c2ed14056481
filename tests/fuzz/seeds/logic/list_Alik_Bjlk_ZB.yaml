- { MinimumRequiredVersion: 4.33.0 }
- aquavanjaram
- { Architecture: gfx942, CUCount: 304 }
- [Device 0049]
- ComplexConjugateA: false
  ComplexConjugateB: false
  DataType: 3
  TransposeA: true
  TransposeB: true
- - DepthU: 8
    SolutionIndex: 0
    SolutionNameMin: Cijk_Alik_Bjlk_ZB_0
- [2, 3, 0, 1]
- - - [64, 64, 1, 32]
    - [0, 1.5]
  - - [64, 64, 8, 32]
    - [0, 1.5]
  - - [128, 64, 1, 32]
    - [0, 1.5]
- null
- null
- DeviceEfficiency
- GridBased
