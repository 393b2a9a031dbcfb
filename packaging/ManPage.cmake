# Writes the man page, taking the options from the program's own help.
execute_process(COMMAND "${program}" --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "^.*\nUSAGE:[^\n]*" "" options "${help}")
string(REPLACE "\\" "\\e" options "${options}")
# An option's text is on the same line, or alone on the next.
string(REGEX REPLACE "\n   +" "  " options "${options}")
string(REGEX REPLACE "\n\n([^ \n][^\n]*):" "\n.SS \\1" options "${options}")
string(REGEX REPLACE "\n  (kernelcc( [^ \n]+)+|[^ \n]+( <[^ \n]+)?) +" "\n.TP\n.B \\1\n\\\\&" options "${options}")
string(REPLACE "-" "\\-" options "${options}")
string(STRIP "${options}" options)
configure_file("${CMAKE_CURRENT_LIST_DIR}/kernelcc.1.in" "${output}" @ONLY)
file(TOUCH "${output}")
