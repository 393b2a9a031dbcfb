#include "runner/tool/Json.h"
#include "runner/Executor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace kernelcc::runner {

const JsonValue *JsonValue::find(StringRef Key) const {
  for (const JsonValue &Member : Children)
    if (Member.Key == Key)
      return &Member;
  return nullptr;
}

namespace {

class JsonParser {
public:
  JsonParser(StringRef Text, StringRef Name) : Rest(Text), Name(Name) {}
  Expected<JsonValue> parse();

private:
  void advance(size_t Count);
  void skipSpace();
  bool consume(char C);
  Error expected(const Twine &What) const;
  Error parseString(std::string &Text);
  Error parseKey(std::string &Key, StringSet<> &Seen);
  Error parseChildren(JsonValue &Parent, char Close, unsigned Depth);
  Error parseValue(JsonValue &Value, unsigned Depth);

  StringRef Rest, Name;
  unsigned Line = 1, Column = 1;
};

} // namespace

void JsonParser::advance(size_t Count) {
  for (char C : Rest.take_front(Count)) {
    Line += C == '\n';
    Column = C == '\n' ? 1 : Column + 1;
  }
  Rest = Rest.substr(Count);
}

void JsonParser::skipSpace() {
  while (true) {
    advance(Rest.size() - Rest.ltrim().size());
    if (Rest.starts_with("//") || Rest.starts_with("#"))
      advance(Rest.find_first_of("\r\n"));
    else if (Rest.starts_with("/*") && Rest.substr(2).contains("*/"))
      advance(Rest.find("*/", 2) + 2);
    else
      return;
  }
}

bool JsonParser::consume(char C) {
  skipSpace();
  if (!Rest.starts_with(C))
    return false;
  advance(1);
  return true;
}

Error JsonParser::expected(const Twine &What) const {
  return failure("{0}:{1}:{2}: expected {3}{4}", Name, Line, Column, What,
                 Rest.empty() ? " before the end of the file" : "");
}

Error JsonParser::parseString(std::string &Text) {
  size_t End = 1;
  while (End < Rest.size() && Rest[End] != '"' && Rest[End] != '\n')
    End += Rest[End] == '\\' ? 2 : 1;
  auto Literal = expectedToStdOptional(json::parse(Rest.take_front(End + 1)));
  if (!Literal)
    return expected("a string of UTF-8 that closes on its line, with each "
                    "backslash doubled");
  Text = *Literal->getAsString();
  advance(End + 1);
  return Error::success();
}

Error JsonParser::parseKey(std::string &Key, StringSet<> &Seen) {
  if (!Rest.starts_with('"'))
    return expected("a key in double quotes");
  unsigned KeyColumn = Column;
  if (Error E = parseString(Key))
    return E;
  if (!Seen.insert(Key).second)
    return failure("{0}:{1}:{2}: '{3}' is given twice", Name, Line, KeyColumn,
                   Key);
  return consume(':') ? Error::success() : expected("':'");
}

Error JsonParser::parseChildren(JsonValue &Parent, char Close, unsigned Depth) {
  constexpr unsigned MaxDepth = 32;
  if (Depth > MaxDepth)
    return expected("less nesting");
  StringSet<> Seen;
  while (!consume(Close)) {
    JsonValue &Child = Parent.Children.emplace_back();
    Child.Line = Line;
    Child.Column = Column;
    if (Parent.Kind == JsonValue::Object)
      if (Error E = parseKey(Child.Key, Seen))
        return E;
    if (Error E = parseValue(Child, Depth + 1))
      return E;
    if (!consume(',') && !Rest.starts_with(Close))
      return expected(Twine("',' or '") + Twine(Close) + "'");
  }
  return Error::success();
}

Error JsonParser::parseValue(JsonValue &Value, unsigned Depth) {
  if (consume('{')) {
    Value.Kind = JsonValue::Object;
    return parseChildren(Value, '}', Depth);
  }
  if (consume('[')) {
    Value.Kind = JsonValue::Array;
    return parseChildren(Value, ']', Depth);
  }
  if (Rest.starts_with('"')) {
    Value.Kind = JsonValue::String;
    return parseString(Value.Text);
  }
  Value.Text = Rest.take_while(
      [](char C) { return isAlnum(C) || StringRef("+-._").contains(C); });
  if (Value.Text.empty())
    return expected("a value");
  advance(Value.Text.size());
  return Error::success();
}

Expected<JsonValue> JsonParser::parse() {
  JsonValue Root;
  skipSpace();
  Root.Line = Line;
  Root.Column = Column;
  if (Error E = parseValue(Root, 0))
    return E;
  skipSpace();
  if (!Rest.empty())
    return expected("the end of the file");
  return Root;
}

Expected<JsonValue> parseJson(StringRef Text, StringRef Name) {
  return JsonParser(Text, Name).parse();
}

} // namespace kernelcc::runner
