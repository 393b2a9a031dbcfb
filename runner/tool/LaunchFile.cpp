#include "runner/tool/LaunchFile.h"
#include "runner/Names.h"
#include "runner/tool/Files.h"
#include "runner/tool/Json.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace kernelcc::runner {

namespace {

/// Reads on past a mistake with a harmless value, and reports the first one.
class LaunchFileReader {
public:
  explicit LaunchFileReader(StringRef Path) : Path(Path) {}
  Expected<std::vector<Request>> read(const JsonValue &Root);

private:
  std::string where(const JsonValue &V) const;
  void fail(const JsonValue &V, const Twine &Message);
  void check(const JsonValue &V, Error E);
  void expect(bool Holds, const JsonValue &V, StringRef What);
  void checkKeys(const JsonValue &V, ArrayRef<StringRef> Known);
  const JsonValue &required(const JsonValue &Object, StringRef Key);

  StringRef text(const JsonValue &V);
  uint64_t number(const JsonValue &V);
  std::vector<uint64_t> numbers(const JsonValue &V);
  ArrayRef<JsonValue> list(const JsonValue &V);
  std::string file(const JsonValue &Argument, StringRef Key);
  template <typename T> void readName(const JsonValue &V, T &Value) {
    check(V, parseName(text(V), Value));
  }

  void readImage(const JsonValue &V, ArgumentRequest &A);
  SamplerDescription readSampler(const JsonValue &V);
  void readKind(const JsonValue &V, ArgumentRequest &A);
  ArgumentRequest readArgument(const JsonValue &V);
  Request readLaunch(const JsonValue &V);

  StringRef Path;
  std::string FirstMistake;
};

} // namespace

std::string LaunchFileReader::where(const JsonValue &V) const {
  return formatv("{0}:{1}:{2}", Path, V.Line, V.Column);
}

void LaunchFileReader::fail(const JsonValue &V, const Twine &Message) {
  if (FirstMistake.empty())
    FirstMistake = where(V) + ": " + Message.str();
}

void LaunchFileReader::check(const JsonValue &V, Error E) {
  if (E)
    fail(V, toString(std::move(E)));
}

void LaunchFileReader::expect(bool Holds, const JsonValue &V, StringRef What) {
  if (!Holds)
    fail(V, "expected " + What + (V.Key.empty() ? "" : " for '" + V.Key + "'"));
}

void LaunchFileReader::checkKeys(const JsonValue &V,
                                 ArrayRef<StringRef> Known) {
  expect(V.Kind == JsonValue::Object, V, "an object");
  for (const JsonValue &Member : V.Children)
    if (!is_contained(Known, Member.Key))
      fail(Member, unknownWord("key", Member.Key, Known));
}

const JsonValue &LaunchFileReader::required(const JsonValue &Object,
                                            StringRef Key) {
  if (const JsonValue *Member = Object.find(Key))
    return *Member;
  fail(Object, "'" + Key + "' is missing");
  return Object;
}

StringRef LaunchFileReader::text(const JsonValue &V) {
  expect(V.Kind == JsonValue::String, V, "a string");
  return V.Text;
}

uint64_t LaunchFileReader::number(const JsonValue &V) {
  uint64_t Number = 0;
  expect(V.Kind == JsonValue::Word &&
             !StringRef(V.Text).getAsInteger(10, Number),
         V, "a whole number from 0 to 2^64-1");
  return Number;
}

std::vector<uint64_t> LaunchFileReader::numbers(const JsonValue &V) {
  if (V.Kind != JsonValue::Array)
    return {number(V)};
  std::vector<uint64_t> Numbers;
  for (const JsonValue &Element : V.Children)
    Numbers.push_back(number(Element));
  return Numbers;
}

ArrayRef<JsonValue> LaunchFileReader::list(const JsonValue &V) {
  expect(V.Kind == JsonValue::Array, V, "an array");
  return V.Children;
}

std::string LaunchFileReader::file(const JsonValue &Argument, StringRef Key) {
  const JsonValue *V = Argument.find(Key);
  if (!V)
    return "";
  StringRef Name = text(*V);
  expect(!Name.empty(), *V, "a file name");
  SmallString<128> Full;
  if (sys::path::is_relative(Name))
    Full = sys::path::parent_path(Path);
  sys::path::append(Full, Name);
  return std::string(Full);
}

void LaunchFileReader::readImage(const JsonValue &V, ArgumentRequest &A) {
  checkKeys(V, {"extent", "order", "channel", "type"});
  ImageDescription &Image = A.Initial.Image;
  if (const JsonValue *Type = V.find("type")) {
    readName(*Type, Image.Shape);
    A.HasImageShape = true;
  }
  const JsonValue &Extent = required(V, "extent");
  check(Extent, setExtent(A, numbers(Extent)));
  readName(required(V, "order"), Image.Order);
  readName(required(V, "channel"), Image.Channel);
}

SamplerDescription LaunchFileReader::readSampler(const JsonValue &V) {
  checkKeys(V, {"normalized", "addressing", "filter"});
  SamplerDescription Sampler;
  if (const JsonValue *Flag = V.find("normalized")) {
    Sampler.Normalized = Flag->Text == "true";
    expect(Sampler.Normalized || Flag->Text == "false", *Flag, "true or false");
  }
  if (const JsonValue *Mode = V.find("addressing"))
    readName(*Mode, Sampler.Mode);
  if (const JsonValue *Filter = V.find("filter"))
    check(*Filter, parseFilterName(text(*Filter), Sampler.Linear));
  return Sampler;
}

/// V is the member whose key says what kind of argument it is.
void LaunchFileReader::readKind(const JsonValue &V, ArgumentRequest &A) {
  Argument &Initial = A.Initial;
  if (V.Key == "value") {
    check(V, parseHex(text(V)).moveInto(Initial.Data));
  } else if (V.Key == "buffer") {
    Initial.Kind = ArgumentKind::Buffer;
    A.BufferBytes = number(V);
  } else if (V.Key == "same") {
    Initial.Kind = ArgumentKind::Buffer;
    Initial.SameAs = std::min<uint64_t>(number(V), UINT32_MAX);
  } else if (V.Key == "local") {
    Initial.Kind = ArgumentKind::Local;
    Initial.LocalBytes = number(V);
  } else if (V.Key == "image") {
    Initial.Kind = ArgumentKind::Image;
    readImage(V, A);
  } else {
    Initial.Kind = ArgumentKind::Sampler;
    Initial.Sampler = readSampler(V);
  }
}

ArgumentRequest LaunchFileReader::readArgument(const JsonValue &V) {
  checkKeys(V, {"buffer", "value", "local", "image", "sampler", "same", "input",
                "output"});
  ArgumentRequest A;
  A.Where = where(V);
  A.InputFile = file(V, "input");
  A.OutputFile = file(V, "output");
  unsigned Kinds = 0;
  for (const JsonValue &Member : V.Children)
    if (Member.Key != "input" && Member.Key != "output" && ++Kinds == 1)
      readKind(Member, A);
  expect(
      Kinds == 1, V,
      "exactly one of the keys buffer, value, local, image, sampler and same");
  if (V.Children.size() > 1 && !V.find("buffer") && !V.find("image"))
    fail(V, "only a buffer or an image has an input or an output");
  return A;
}

Request LaunchFileReader::readLaunch(const JsonValue &V) {
  checkKeys(V, {"kernel", "global", "local", "offset", "args"});
  Request R;
  R.Where = where(V);
  R.Kernel = text(required(V, "kernel"));
  R.Global = numbers(required(V, "global"));
  if (const JsonValue *Local = V.find("local"))
    R.Local = numbers(*Local);
  if (const JsonValue *Offset = V.find("offset"))
    R.Offset = numbers(*Offset);
  if (const JsonValue *Arguments = V.find("args"))
    for (const JsonValue &Argument : list(*Arguments))
      R.Arguments.push_back(readArgument(Argument));
  return R;
}

Expected<std::vector<Request>> LaunchFileReader::read(const JsonValue &Root) {
  checkKeys(Root, {"launches"});
  std::vector<Request> Requests;
  for (const JsonValue &Launch : list(required(Root, "launches")))
    Requests.push_back(readLaunch(Launch));
  if (!FirstMistake.empty())
    return createStringError(FirstMistake);
  return Requests;
}

Expected<std::vector<Request>> readLaunchFile(StringRef Path) {
  Expected<std::string> Text = readTextFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<JsonValue> Root = parseJson(*Text, Path);
  if (!Root)
    return Root.takeError();
  return LaunchFileReader(Path).read(*Root);
}

} // namespace kernelcc::runner
