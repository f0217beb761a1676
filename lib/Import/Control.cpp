//===- Control.cpp - The wave's state -------------------------------------===//

#include "Importer.h"
#include "gcn/Dialect/WaveOps.h"
#include "gcn/ISA/Apertures.h"

using namespace mlir;
using namespace gcn;

namespace {
/// The operand of `s_getreg` and `s_setreg`: some bits of a hardware register.
struct HardwareField {
  enum Id : uint8_t {
    Mode = 1,
    MemoryBases = 15,
    FlatScratchLo = 20,
    FlatScratchHi = 21
  };

  explicit HardwareField(const Instruction &inst)
      : id(inst.getSimm16() & 63), offset(inst.getSimm16() >> 6 & 31),
        count(std::min<unsigned>((inst.getSimm16() >> 11) + 1, 32 - offset)) {}

  bool covers(uint32_t bits) const {
    return llvm::maskTrailingOnes<uint32_t>(count) << offset & bits;
  }

  /// The register that holds it during import, or `reg::kNone`.
  unsigned getRegister(Chip chip) const {
    if (id == Mode)
      return reg::kMode;
    if (isGFX10(chip) && (id == FlatScratchLo || id == FlatScratchHi))
      return reg::kHiddenFlatScratch + id - FlatScratchLo;
    return reg::kNone;
  }

  unsigned id, offset, count;
};
} // namespace

SmallVector<unsigned, 2> gcn::getHiddenWrites(const Instruction &inst) {
  switch (inst.getSemantic()) {
  case Semantic::SetVSkip:
    return {reg::kVSkip};
  case Semantic::SetModeBits:
    return {reg::kMode};
  case Semantic::Clock:
    return {reg::kClock};
  case Semantic::SetRegister: {
    HardwareField field(inst);
    if (field.id == HardwareField::Mode && field.covers(mode::kVSkip))
      return {reg::kMode, reg::kVSkip};
    return {field.getRegister(inst.chip)};
  }
  default:
    return {};
  }
}

static void failOnRegister(Importer &importer, HardwareField field) {
  importer.fail("hardware register " + Twine(field.id) +
                " is for drivers and debuggers, and has no meaning on Vulkan");
}

static void getRegister(Importer &importer, const Instruction &inst) {
  gcn::Builder &b = importer.b;
  HardwareField field(inst);
  unsigned number = field.getRegister(inst.chip);
  Value whole;
  if (number != reg::kNone)
    whole = importer.registers.read(number, b.i32);
  else if (field.id == HardwareField::MemoryBases && isGFX10(inst.chip))
    whole = b.u32(kSharedAperture >> 48 << 16 | kPrivateAperture >> 48);
  else
    return failOnRegister(importer, field);
  if (number == reg::kMode)
    whole = b.bitOr(whole, b.select(importer.registers.read(reg::kVSkip, b.i1),
                                    b.u32(mode::kVSkip), 0));
  importer.writeWord(inst.dst, 0, b.extractU(whole, field.offset, field.count));
}

static void setBits(Importer &importer, unsigned number, Value bits,
                    unsigned offset, unsigned count) {
  gcn::Builder &b = importer.b;
  Value old = importer.registers.read(number, b.i32);
  importer.registers.set(number, b.insertBits(old, bits, offset, count));
}

static void setRegister(Importer &importer, const Instruction &inst) {
  gcn::Builder &b = importer.b;
  HardwareField field(inst);
  unsigned number = field.getRegister(inst.chip);
  if (number == reg::kNone)
    return failOnRegister(importer, field);
  setBits(importer, number, importer.readWord(inst.src[0]), field.offset,
          field.count);
  if (number == reg::kMode && field.covers(mode::kVSkip)) {
    Value whole = importer.registers.read(number, b.i32);
    importer.registers.set(reg::kVSkip, b.ne(b.bitAnd(whole, mode::kVSkip), 0));
    importer.registers.set(number, b.bitAnd(whole, ~mode::kVSkip));
  }
}

/// A subvector loop runs the low half of EXEC, and then the high half. The
/// instruction's register holds the half that is switched off.
static void stepSubvectorLoop(Importer &importer, const Instruction &inst) {
  gcn::Builder &b = importer.b;
  RegisterFile &registers = importer.registers;
  Value low = registers.read(reg::kExecLo, b.i32);
  Value high = registers.read(reg::kExecHi, b.i32);
  Value saved = importer.readWord(inst.src[0]), zero = b.u32(0);
  Value hasLow = b.ne(low, 0), hasHigh = b.ne(high, 0);
  if (inst.getSemantic() == Semantic::SubvectorLoopBegin) {
    importer.writeWord(inst.dst, 0,
                       b.select(hasLow, high, b.select(hasHigh, zero, saved)));
    registers.set(reg::kExecHi, b.select(hasLow, zero, high));
    return;
  }
  Value again = b.bitAnd(b.ne(saved, 0), b.bitNot(hasHigh));
  registers.set(reg::kExecLo,
                b.select(hasHigh, saved, b.select(again, zero, low)));
  registers.set(reg::kExecHi, b.select(again, saved, high));
  importer.writeWord(inst.dst, 0, b.select(again, low, saved));
}

/// Vulkan's core has no clock, and a device's would not tick at the guest's
/// rate. A count that rises with each reading lets a wait for some time end.
static void readClock(Importer &importer, const Instruction &inst) {
  constexpr uint32_t kTicks = 64;
  gcn::Builder &b = importer.b;
  Value time = b.add(importer.registers.read(reg::kClock, b.i32), kTicks);
  importer.registers.set(reg::kClock, time);
  importer.writeWords(inst.dst, {time, b.u32(0)});
  importer.approximate("the clock counts the wave's readings of it, not time");
}

void gcn::importControl(Importer &importer, const Instruction &inst) {
  gcn::Builder &b = importer.b;
  switch (inst.getSemantic()) {
  case Semantic::Nop:
  case Semantic::Wait:
    return;
  case Semantic::GetPC:
  case Semantic::SwapPC:
  case Semantic::Call:
    return importer.writeWords(
        inst.dst,
        importer.getCodeAddress(importer.segment, inst.getNextOffset()));
  case Semantic::SubvectorLoopBegin:
  case Semantic::SubvectorLoopEnd:
    return stepSubvectorLoop(importer, inst);
  case Semantic::Barrier:
    b.create<amdgcn::BarrierOp>({}, {});
    return;
  case Semantic::SendMessage:
    return importMessage(importer, inst);
  case Semantic::Trap:
    return importer.approximate("no trap handler runs");
  case Semantic::GetRegister:
    return getRegister(importer, inst);
  case Semantic::SetRegister:
    return setRegister(importer, inst);
  case Semantic::SetModeBits:
    return setBits(importer, reg::kMode, b.u32(inst.getSimm16()),
                   inst.getInfo().param, 4);
  case Semantic::SetVSkip: {
    Value bit = b.bitAnd(importer.readWord(inst.src[1]), 31);
    return importer.registers.set(
        reg::kVSkip,
        b.ne(b.extractU(importer.readWord(inst.src[0]), bit, 1), 0));
  }
  case Semantic::WaveId:
    return importer.writeWord(inst.dst, 0, getWaveId(importer));
  case Semantic::MoveRelative:
  case Semantic::Swap:
    return importIndexedMove(importer, inst);
  case Semantic::Clock:
    return readClock(importer, inst);
  default:
    // Structuring has turned branches and ends into steps of their own.
    return importer.fail("the instruction cannot lie inside a block");
  }
}
