// Starts a thread, steps through its instructions and moves their operands.

#include "runner/simulator/Thread.h"
#include "llvm/Support/MathExtras.h"
#include <cstring>

using namespace llvm;

namespace kernelcc::runner::sim {

using Form = Operand::Form;

uint32_t Thread::word(uint32_t Offset) const {
  uint32_t Value;
  std::memcpy(&Value, &Storage[Offset], sizeof(Value));
  return Value;
}

void Thread::setWord(uint32_t Offset, uint32_t Value) {
  std::memcpy(&Storage[Offset], &Value, sizeof(Value));
}

/// %sr0 spreads a thread's number over fields with gaps between them.
static uint32_t stateRegister(unsigned Slot, const Device &Gpu) {
  return (Slot & 7) | (Slot >> 3 & 3) << 4 | Slot >> 5 << Gpu.UpperThreadIdBit;
}

void Thread::start(ArrayRef<uint8_t> Payload, unsigned Slot,
                   uint32_t ActiveLanes, uint32_t ScratchBytes) {
  using namespace predefined;
  Storage = Code.Storage;
  std::memcpy(&Storage[R0], Payload.data(), Shared.Gpu.GrfBytes);
  for (auto [Variable, PayloadOffset] : Code.Inputs)
    if (PayloadOffset < Payload.size())
      copy(Payload.drop_front(PayloadOffset).take_front(Variable.Size),
           &Storage[Variable.Offset]);

  ScratchData.resize(ScratchBytes);
  fillWithJunk(ScratchData);
  Scratch.Name = "scratch memory";
  Scratch.Data = ScratchData;
  Scratch.Base = (Slot + 1) * alignTo(ScratchBytes + 1, 1024);
  setWord(R0 + 4 * 5, Scratch.Base | Slot);
  setWord(HwId, Slot);
  setWord(Sr0, stateRegister(Slot, Shared.Gpu));
  setWord(Sr0 + 4 * 2, ActiveLanes);
  setWord(Sr0 + 4 * 3, ActiveLanes);
  setWord(Cr0, 0);
  setWord(Tsc + 4 * 2, 0);

  Status = State::Running;
  Next = 0;
  Joins.clear();
  Frames.clear();
  setMask(ActiveLanes);
}

void Thread::stop(const Twine &Why, std::optional<unsigned> Lane) {
  if (Status == State::Stopped)
    return;
  Status = State::Stopped;
  bool IsWorkItem = Lane && !Current->NoMask;
  Problem = {Why.str(), IsWorkItem ? Current->MaskOffset + *Lane
                                   : countr_zero(Mask) % MaxLanes};
}

/// Calls Act with a value of the C++ type that holds an element.
template <typename Action> static void withElementType(Type Ty, Action Act) {
  switch (Ty) {
  case Type::UB:
    return Act(uint8_t());
  case Type::B:
    return Act(int8_t());
  case Type::W:
    return Act(int16_t());
  case Type::D:
    return Act(int32_t());
  case Type::UW:
  case Type::HF:
  case Type::BF:
    return Act(uint16_t());
  case Type::UD:
  case Type::F:
    return Act(uint32_t());
  case Type::UQ:
  case Type::Q:
  case Type::DF:
    return Act(int64_t());
  }
}

template <typename T> static int64_t load(const uint8_t *From) {
  T Value;
  std::memcpy(&Value, From, sizeof(T));
  return Value;
}

template <typename T> static void store(uint8_t *To, T Value) {
  std::memcpy(To, &Value, sizeof(T));
}

/// Null after a fault.
uint8_t *Thread::indirectElement(const Operand &Op, unsigned Lane) {
  unsigned Row = Op.Kind == Form::IndirectRows ? Lane / Op.Width : 0;
  uint32_t Address = word(Op.Offset + 4 * Row), Bytes = sizeOf(Op.Ty);
  if (Address >> 16 >= Code.Addressed.size()) {
    stop("an indirect operand has no valid address", Lane);
    return nullptr;
  }
  Span Variable = Code.Addressed[Address >> 16];
  uint16_t At = Address + Op.Displacement + Op.elementOf(Lane) * Bytes;
  if (At + Bytes <= Variable.Size && At % Bytes == 0)
    return &Storage[Variable.Offset + At];
  stop(Twine(At % Bytes ? "misaligned" : "out-of-bounds") +
           " indirect access at byte " + Twine(int16_t(At)) +
           " of a variable of " + Twine(Variable.Size) + " bytes",
       Lane);
  return nullptr;
}

Lanes Thread::read(const Operand &Op, unsigned Count) {
  Lanes Values;
  withElementType(Op.Ty, [&](auto Element) {
    using T = decltype(Element);
    const uint8_t *First = &Storage[Op.Offset];
    auto Fill = [&](auto ValueOf) {
      for (unsigned Lane = 0; Lane < Count; ++Lane)
        Values[Lane] = ValueOf(Lane);
    };
    auto At = [&](size_t Index) { return load<T>(First + Index * sizeof(T)); };
    if (Op.Kind == Form::Direct && Op.Width == MaxLanes) {
      if (Op.Stride == 1)
        return Fill(At);
      return Fill([&](unsigned Lane) { return At(Lane * Op.Stride); });
    }
    if (Op.Kind == Form::Direct)
      return Fill([&](unsigned Lane) { return At(Op.elementOf(Lane)); });
    if (Op.Kind == Form::Predicate) {
      uint32_t Bits = word(Op.Offset) >> Current->MaskOffset;
      return Fill([&](unsigned Lane) { return Bits >> Lane & 1; });
    }
    uint32_t Wanted = Op.isNull() ? 0 : Count == 1 ? Enabled != 0 : Enabled;
    Fill([&](unsigned Lane) {
      uint8_t *From = Wanted >> Lane & 1 ? indirectElement(Op, Lane) : nullptr;
      return From ? load<T>(From) : 0;
    });
  });
  return Values;
}

void Thread::write(const Operand &Op, const Lanes &Values) {
  unsigned Count = Current->ExecSize;
  if (Op.Kind == Form::Predicate) {
    uint32_t Bits = 0;
    for (unsigned Lane = 0; Lane < Count; ++Lane)
      Bits |= uint32_t(Values[Lane] & 1) << Lane;
    uint32_t Written = Enabled << Current->MaskOffset;
    return setWord(Op.Offset, (word(Op.Offset) & ~Written) |
                                  (Bits << Current->MaskOffset & Written));
  }
  withElementType(Op.Ty, [&](auto Element) {
    using T = decltype(Element);
    uint8_t *First = &Storage[Op.Offset];
    size_t StrideBytes = Op.Stride * sizeof(T);
    bool IsDirect = Op.Kind == Form::Direct;
    if (IsDirect && Op.Stride == 1 &&
        Enabled == maskTrailingOnes<uint32_t>(Count))
      for (size_t Lane = 0; Lane < Count; ++Lane)
        store<T>(First + Lane * sizeof(T), Values[Lane]);
    else if (IsDirect)
      forEachLane(Enabled, [&](unsigned Lane) {
        store<T>(First + Lane * StrideBytes, Values[Lane]);
      });
    else if (!Op.isNull())
      forEachLane(Enabled, [&](unsigned Lane) {
        if (uint8_t *To = indirectElement(Op, Lane))
          store<T>(To, Values[Lane]);
      });
  });
}

/// The predicate of the current instruction, for all lanes of the thread.
uint32_t Thread::predicateBits() const {
  const Operand &Predicate = Current->Predicate;
  if (Predicate.isNull())
    return ~0u;
  uint32_t Bits = word(Predicate.Offset);
  // The finalizer combines the declared bits, whatever the execution size.
  uint32_t Declared = maskTrailingOnes<uint32_t>(Predicate.Size);
  if (Current->PredicateCombine == Instruction::Combine::Any)
    Bits = Bits & Declared ? Bits | Declared : Bits & ~Declared;
  if (Current->PredicateCombine == Instruction::Combine::All)
    Bits = ~Bits & Declared ? Bits & ~Declared : Bits;
  return Current->InvertPredicate ? ~Bits : Bits;
}

uint32_t Thread::predicate() const {
  return predicateBits() >> Current->MaskOffset &
         maskTrailingOnes<uint32_t>(Current->ExecSize);
}

void Thread::execute(const Instruction &I) {
  switch (I.Executor) {
  case Unit::Integer:
    return executeInteger(*this, I);
  case Unit::WideInteger:
    return executeWideInteger(*this, I);
  case Unit::Float:
    return executeFloat(*this, I);
  case Unit::Control:
    return executeControl(I);
  case Unit::Memory:
    return executeMemory(*this, I);
  case Unit::Block2D:
    return executeBlock2D(*this, I);
  case Unit::Image:
    return executeImage(*this, I);
  case Unit::Matrix:
    return executeMatrix(*this, I);
  case Unit::Invalid:
    return stop(Code.detail<std::string>(I));
  }
}

void Thread::run(uint64_t Steps) {
  for (; Steps && Status == State::Running; --Steps) {
    if (!Joins.empty() && Joins.back().At == Next) {
      setMask(Mask | Joins.back().Mask);
      Joins.pop_back();
    }
    ++Shared.Counts.Executions[Next];
    const Instruction &I = Code.Instructions[Next++];
    Current = &I;
    // The predicate of sel chooses a source, and disables nothing.
    Enabled = I.Op == Opcode::Sel ? maskTrailingOnes<uint32_t>(I.ExecSize)
                                  : predicate();
    if (!I.NoMask)
      Enabled &= Mask >> I.MaskOffset;
    Shared.Counts.IssueSlots += I.IssueSlots;
    store(&Storage[predefined::Tsc], ++Shared.Counts.Instructions);
    execute(I);
  }
}

} // namespace kernelcc::runner::sim
