#include "target/TargetLoader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace kernelcc;

static std::string quoted(StringRef Text) {
  bool IsPlain = !Text.empty() && !StringRef("-.").contains(Text[0]) &&
                 all_of(Text, [](char C) {
                   return isAlnum(C) || StringRef("_-.").contains(C);
                 });
  return IsPlain ? Text.str() : "\"" + yaml::escape(Text) + "\"";
}

namespace {
/// Collects values under their dotted keys, and prints them as nested maps.
class FieldPrinter final : public Fields {
public:
  void flag(StringRef Key, bool &Value) override {
    add(Key, Value ? "true" : "false");
  }
  void number(StringRef Key, unsigned &Value, Range) override {
    add(Key, utostr(Value));
  }
  void numbers(StringRef Key, std::vector<unsigned> &Values, Range) override {
    if (!Values.empty())
      addList(Key, map_range(Values, [](unsigned N) { return utostr(N); }));
  }
  void word(StringRef Key, std::string &Value, ArrayRef<StringRef>) override {
    add(Key, quoted(Value));
  }
  void words(StringRef Key, std::vector<std::string> &Values,
             ArrayRef<StringRef>) override {
    addList(Key, map_range(Values, quoted));
  }

  void print(raw_ostream &OS) const { print(OS, Root, 0); }

private:
  struct Node {
    std::string Key, Value;
    std::vector<Node> Children;
  };

  template <typename Strings> void addList(StringRef Key, Strings Items) {
    std::vector<std::string> Texts(Items.begin(), Items.end());
    std::string Line = join(Texts, ", ");
    std::string Break = "\n" + std::string(2 * Key.count('.') + 2, ' ') + "- ";
    add(Key, Line.size() < 56 ? "[" + Line + "]" : Break + join(Texts, Break));
  }

  void add(StringRef Key, std::string Value) {
    Node *At = &Root;
    for (StringRef Part : split(Key, '.')) {
      auto Found = find_if(
          At->Children, [&](const Node &Child) { return Child.Key == Part; });
      At = Found != At->Children.end()
               ? &*Found
               : &At->Children.emplace_back(Node{Part.str(), "", {}});
    }
    At->Value = std::move(Value);
  }

  static void print(raw_ostream &OS, const Node &Map, unsigned Depth) {
    for (const Node &Child : Map.Children) {
      bool SameLine = !Child.Value.empty() && Child.Value[0] != '\n';
      OS.indent(2 * Depth) << Child.Key << (SameLine ? ": " : ":")
                           << Child.Value << '\n';
      print(OS, Child, Depth + 1);
    }
  }

  Node Root;
};
} // namespace

void kernelcc::printTarget(TargetDescription T, raw_ostream &OS) {
  FieldPrinter Printer;
  T.describe(Printer);
  for (TargetFigure &Figure : T.Figures)
    Printer.number("passes." + Figure.Pass.Text + "." + Figure.Name,
                   Figure.Value, {});
  for (const ExtensionPasses &Passes : T.Pipeline) {
    std::vector<std::string> Texts;
    for (const TargetText &Pipeline : Passes.Pipelines)
      Texts.push_back(Pipeline.Text);
    Printer.words("pipeline." + Passes.Point.Text, Texts, {});
  }
  Printer.print(OS);
}
