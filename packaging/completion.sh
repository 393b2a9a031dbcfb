# shellcheck shell=bash
# Completion for bash. It asks kernelcc for the options and the targets.

_kernelcc() {
  local program=$1 word=$2 previous=$3 choices=
  # Bash breaks --name=value into three words.
  if [ "$previous" = "=" ]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi
  case $previous in
  -target | --target) choices=$("$program" --list-targets | cut -d ' ' -f 1) ;;
  --emit) choices="spirv llvm visa asm zebin" ;;
  -cl-std) choices="CL1.0 CL1.1 CL1.2 CL2.0 CL3.0 CLC++ CLC++2021" ;;
  -x) choices="cl clcpp ir" ;;
  *)
    if [[ $word == -* ]]; then
      choices=$("$program" --help | sed -n 's/^  \(-[^ <]*\).*/\1/p')
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if [[ ${COMPREPLY[0]-} == *= ]]; then
    compopt -o nospace
  fi
}

complete -o default -F _kernelcc kernelcc
