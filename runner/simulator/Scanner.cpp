#include "runner/simulator/Scanner.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace kernelcc::runner::sim {

char Scanner::peek() {
  while (!Rest.empty() && isSpace(Rest.front()))
    Rest = Rest.drop_front();
  return Rest.empty() || Rest.starts_with("//") ? 0 : Rest.front();
}

bool Scanner::accept(StringRef Token) {
  return peek() && Rest.consume_front(Token);
}

void Scanner::expect(StringRef Token) {
  if (!accept(Token))
    fail("expected '" + Token + "'");
}

void Scanner::expectEnd() {
  if (peek())
    fail("unexpected '" + token() + "'");
}

StringRef Scanner::take(size_t Length) {
  StringRef Taken = Rest.take_front(Length);
  Rest = Rest.substr(Length);
  return Taken;
}

StringRef Scanner::word() {
  size_t Start = peek() == '%';
  StringRef Word = take(
      Rest.find_if_not([](char C) { return isAlnum(C) || C == '_'; }, Start));
  if (Word.empty())
    fail("expected a name");
  return Word;
}

StringRef Scanner::token() {
  return peek() ? take(Rest.take_until(isSpace).split("//").first.size()) : "";
}

StringRef Scanner::name() {
  if (!accept("\""))
    return token();
  size_t End = 0;
  while (End < Rest.size() && Rest[End] != '"')
    End += Rest[End] == '\\' ? 2 : 1;
  StringRef Name = take(End);
  expect("\"");
  return Name;
}

int64_t Scanner::integer() {
  bool IsNegative = accept("-");
  unsigned Radix = accept("0x") || accept("0X") ? 16 : 10;
  uint64_t Value = 0;
  if (Rest.consumeInteger(Radix, Value))
    fail("expected a number");
  return IsNegative ? -Value : Value;
}

uint32_t Scanner::number(uint32_t Max) {
  int64_t Value = integer();
  if (uint64_t(Value) <= Max)
    return Value;
  fail(Twine(Value) + " is out of range");
  return 0;
}

void Scanner::fail(const Twine &Why) {
  if (!failed())
    Problem = Why.str();
  Rest = "";
}

} // namespace kernelcc::runner::sim
