#include "target/TargetLoader.h"
#include "target/Errors.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace kernelcc;

namespace {
/// Fills a description from a file's entries, and keeps the first fault.
class FieldReader final : public Fields {
public:
  explicit FieldReader(const TargetFile &File) : File(File) {}

  void flag(StringRef Key, bool &Value) override {
    for (const TargetText &Item : items(Key, /*List=*/false)) {
      if (std::optional<bool> Parsed = yaml::parseBool(Item.Text))
        Value = *Parsed;
      else
        fail(Item.Location, "'" + Key + "' must be true or false");
    }
  }

  void number(StringRef Key, unsigned &Value, Range Allowed) override {
    for (const TargetText &Item : items(Key, /*List=*/false))
      Value = parse(Key, Item, Allowed);
  }

  void numbers(StringRef Key, std::vector<unsigned> &Values,
               Range Allowed) override {
    ArrayRef<TargetText> Items = items(Key, /*List=*/true);
    if (!File.Entries.count(Key))
      return;
    if (Items.empty())
      return require(false, Key, "'" + Key + "' needs at least one number");
    Values.clear();
    for (const TargetText &Item : Items)
      Values.push_back(parse(Key, Item, Allowed));
    sort(Values);
    Values.erase(std::unique(Values.begin(), Values.end()), Values.end());
  }

  void word(StringRef Key, std::string &Value,
            ArrayRef<StringRef> Choices) override {
    for (const TargetText &Item : items(Key, /*List=*/false))
      Value = choose(Key, Item, Choices);
  }

  void words(StringRef Key, std::vector<std::string> &Values,
             ArrayRef<StringRef> Choices) override {
    if (File.Entries.count(Key))
      Values.clear();
    for (const TargetText &Item : items(Key, /*List=*/true)) {
      if (isEdit(Item))
        fail(Item.Location, "an item of '" + Key + "' can't start with '" +
                                Twine(Item.Text.front()) + "'");
      Values.push_back(choose(Key, Item, Choices));
    }
  }

  void require(bool Holds, StringRef Key, const Twine &Rule) override {
    if (Holds)
      return;
    auto Found = File.Entries.find(Key);
    fail(Found == File.Entries.end() ? File.Path + ":1:1"
                                     : Found->second.Location,
         Rule);
  }

  /// Takes the keys that describe() didn't ask for.
  Error finish(TargetDescription &T);

private:
  void fail(const std::string &Location, const Twine &Message) {
    if (!Failure)
      Failure = TargetText{Message.str(), Location};
  }

  ArrayRef<TargetText> items(StringRef Key, bool List) {
    Known.push_back(Key.str());
    auto Found = File.Entries.find(Key);
    if (Found == File.Entries.end())
      return {};
    if (Found->second.IsList && !List)
      fail(Found->second.Location, "'" + Key + "' takes one value, not a list");
    return Found->second.Items;
  }

  unsigned parse(StringRef Key, const TargetText &Item, Range Allowed) {
    unsigned Value = 0;
    StringRef Text = Item.Text;
    unsigned Radix = Text.consume_front_insensitive("0x") ? 16 : 10;
    if (!Text.getAsInteger(Radix, Value) && Value >= Allowed.Min &&
        Value <= Allowed.Max && (!Allowed.PowerOfTwo || isPowerOf2_32(Value)))
      return Value;
    fail(Item.Location,
         formatv("'{0}' must be a {1} from {2} to {3}, not '{4}'", Key,
                 Allowed.PowerOfTwo ? "power of two" : "whole number",
                 Allowed.Min, Allowed.Max, Item.Text));
    return Allowed.Min;
  }

  std::string choose(StringRef Key, const TargetText &Item,
                     ArrayRef<StringRef> Choices) {
    for (StringRef Choice : Choices)
      if (Choice.equals_insensitive(Item.Text))
        return Choice.str();
    if (!Choices.empty()) {
      std::string Hint = suggestion(Item.Text, Choices);
      fail(Item.Location,
           "'" + Key + "' can't be '" + Item.Text + "'" +
               (Hint.empty() ? "; choose from " + join(Choices, ", ") : Hint));
    }
    return Item.Text;
  }

  const TargetFile &File;
  std::vector<std::string> Known;
  std::optional<TargetText> Failure;
};
} // namespace

Error FieldReader::finish(TargetDescription &T) {
  for (const auto &[Key, Entry] : File.Entries) {
    auto [Section, Rest] = StringRef(Key).split('.');
    auto [Pass, Figure] = Rest.split('.');
    if (Section == "pipeline" && !Rest.empty()) {
      T.Pipeline.push_back({{Rest.str(), Entry.Location}, Entry.Items});
    } else if (Section == "passes" && !Figure.empty()) {
      for (const TargetText &Item : items(Key, /*List=*/false)) {
        std::optional<bool> Flag = yaml::parseBool(Item.Text);
        T.Figures.push_back({{Pass.str(), Entry.Location},
                             Figure.str(),
                             Flag ? *Flag : parse(Key, Item, {0, UINT32_MAX})});
      }
    } else if (!is_contained(Known, Key)) {
      // A misspelt key may be the cause of the other faults, so it goes first.
      Known.emplace_back("extends");
      return make_error<LocatedError>(
          Entry.Location, "unknown key '" + Key + "'" + suggestion(Key, Known));
    }
  }
  if (Failure)
    return make_error<LocatedError>(Failure->Location, Failure->Text);
  return Error::success();
}

Expected<TargetDescription> kernelcc::loadTarget(StringRef NameOrPath,
                                                 vfs::FileSystem &Files) {
  Expected<TargetFile> File = readTargetFile(NameOrPath, Files);
  if (!File)
    return File.takeError();
  TargetDescription T;
  T.Name = sys::path::stem(File->Path);
  T.Files = File->FilesOnDisk;
  FieldReader Reader(*File);
  T.describe(Reader);
  if (Error E = Reader.finish(T))
    return E;
  return T;
}
