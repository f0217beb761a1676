gcn_add_library(GCNImport
  ALU/ALU.cpp
  ALU/Bits.cpp
  ALU/Conversions.cpp
  ALU/Division.cpp
  ALU/Float.cpp
  ALU/FloatMode.cpp
  ALU/Integer.cpp
  ALU/Operands.cpp
  Control.cpp
  CrossLane.cpp
  Definitions.cpp
  Entry.cpp
  GeometryEntry.cpp
  Graphics.cpp
  Image.cpp
  Import.cpp
  Importer.cpp
  IndexedMoves.cpp
  Memory.cpp
  MemoryAccess.cpp
  MemoryShare.cpp
  PatchEntry.cpp
  PixelEntry.cpp
  RayIntersection.cpp
  RegisterFile.cpp
  ScalarMasks.cpp
  VertexEntry.cpp

  PCH MLIR
  LINK GCNAnalysis GCNDialect GCNFlow)
