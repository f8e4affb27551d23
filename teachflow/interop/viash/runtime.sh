# The part that all built executables share. It keeps to bash 3.2 and POSIX tools, and never evaluates a value.
# Arguments are rows of parallel arrays; a row of viash_values is unset until its argument has a value.

viash_names=() viash_plain_names=() viash_types=() viash_traits=() viash_separators=()
viash_minimums=() viash_maximums=() viash_defaults=() viash_values=() viash_has_choices=()
viash_spellings=() viash_spelling_rows=() viash_choices=() viash_choice_rows=() viash_positionals=()
viash_row=-1
viash_verbosity=5
viash_see_help='Use "--help" to get more information on the parameters.'

# Declaring arguments. The last three functions add to the row that viash_argument began.

viash_argument() {
  viash_row=$((viash_row + 1))
  viash_names+=("$1") viash_plain_names+=("$2") viash_types+=("$3") viash_traits+=(" $4 ")
  viash_separators+=("$5") viash_minimums+=("$6") viash_maximums+=("$7")
}
viash_spelling() { viash_spellings+=("$1") viash_spelling_rows+=("$viash_row"); }
viash_choice() { viash_choices+=("$1") viash_choice_rows+=("$viash_row") viash_has_choices[viash_row]=1; }
viash_default() { viash_defaults[viash_row]=$1; }

viash_is() { [[ ${viash_traits[$1]} == *" $2 "* ]]; }
viash_is_list() { viash_is "$1" multiple && ! viash_is "$1" output; }

# Messages

viash_log() { if [ "$viash_verbosity" -ge "$1" ]; then printf '[%s] %s\n' "$2" "$3" >&2; fi; }
viash_warn() { viash_log 4 warning "$1"; }
viash_fail() { viash_log 3 error "$1"; exit 1; }
viash_reject() { viash_fail "$1 $viash_see_help"; }

# Reading the command line

viash_find_row() {
  local i
  for i in ${!viash_spellings[@]}; do
    if [ "${viash_spellings[i]}" = "$1" ]; then
      viash_row=${viash_spelling_rows[i]}
      return 0
    fi
  done
  return 1
}

viash_store() { # row, spelling, value
  local old=${viash_values[$1]}
  if [ -z "$old" ]; then
    viash_values[$1]=$3
  elif viash_is_list "$1"; then
    viash_values[$1]=$old${viash_separators[$1]}$3
  else
    viash_fail "Bad arguments for option '$2': '$old' & '$3' - you should provide exactly one argument for this option."
  fi
}

viash_built_in() { # option, value
  case $1 in
    ---cpus) viash_cpus=$2 ;;
    ---memory) viash_memory=$2 ;;
    ---verbosity)
      viash_matches "$2" '^[0-9]+$' || viash_reject "$1 has to be an integer."
      viash_verbosity=$((10#$2))
      ;;
    ---engine)
      [ "$2" = "$viash_engine" ] ||
        viash_fail "Engine '$2' is not available: teachflow does not run Docker containers, and built only '$viash_engine'."
      ;;
  esac
}

viash_parse() {
  while [ $# -gt 0 ]; do
    case $1 in
      -h | --help) printf '%s\n' "$viash_help"; exit 0 ;;
      --version) printf '%s\n' "$viash_title"; exit 0 ;;
      ---v | ---verbose) viash_verbosity=$((viash_verbosity + 1)) ;;
      ---cpus=* | ---memory=* | ---verbosity=* | ---engine=*) viash_built_in "${1%%=*}" "${1#*=}" ;;
      ---cpus | ---memory | ---verbosity | ---engine)
        [ $# -ge 2 ] || viash_reject "Not enough arguments passed to $1."
        viash_built_in "$1" "$2"
        shift
        ;;
      ---setup | ---setup=* | ---docker* | ---debug)
        viash_fail "$1 is for the Docker engine, and teachflow does not run Docker containers."
        ;;
      *)
        if viash_find_row "$1"; then
          case ${viash_types[viash_row]} in
            boolean_*) viash_store "$viash_row" "$1" "${viash_types[viash_row]#boolean_}" ;;
            *)
              [ $# -ge 2 ] || viash_reject "Not enough arguments passed to $1."
              viash_store "$viash_row" "$1" "$2"
              shift
              ;;
          esac
        elif [[ $1 == --*=* ]] && viash_find_row "${1%%=*}" && [[ ${viash_types[viash_row]} != boolean_* ]]; then
          viash_store "$viash_row" "${1%%=*}" "${1#*=}"
        else
          [[ $1 != -* ]] ||
            viash_warn "$1 looks like a parameter but is not a defined parameter and will instead be treated as a positional argument. $viash_see_help"
          viash_positionals+=("$1")
        fi
        ;;
    esac
    shift
  done
}

viash_store_positionals() {
  local row extra
  for row in ${!viash_names[@]}; do
    viash_is "$row" positional || continue
    while [ $# -gt 0 ]; do
      viash_store "$row" "${viash_names[row]}" "$1"
      shift
      viash_is_list "$row" || break
    done
  done
  for extra in "$@"; do
    [[ $extra == -* ]] || viash_warn "No argument takes '$extra', so it is ignored. Quote a value that holds spaces."
  done
}

viash_fill_defaults() {
  local row
  for row in ${!viash_names[@]}; do
    [ -z "${viash_values[row]+set}" ] || continue
    ! viash_is "$row" required || viash_reject "${viash_names[row]} is a required argument."
    [ -z "${viash_defaults[row]+set}" ] || viash_values[row]=${viash_defaults[row]}
  done
}

# Checks. Each takes a row and one of its values.

viash_split() { # text, separator; fills viash_parts
  local rest=$1$2 IFS=$2
  viash_parts=()
  if [[ $2 == [[:punct:]] ]]; then
    # Word splitting copes with thousands of values, but knows only separators of one character.
    set -f
    viash_parts=($rest)
    set +f
    return
  fi
  while [[ $rest == *"$2"* ]]; do
    viash_parts+=("${rest%%"$2"*}")
    rest=${rest#*"$2"}
  done
}

viash_for_each_value() {
  local row part
  for row in ${!viash_values[@]}; do
    viash_parts=("${viash_values[row]}")
    ! viash_is_list "$row" || viash_split "${viash_values[row]}" "${viash_separators[row]}"
    for part in "${viash_parts[@]}"; do "$1" "$row" "$part"; done
  done
}

viash_matches() { [[ $1 =~ $2 ]]; }

viash_less() {
  # awk counts in doubles, which cannot tell large whole numbers apart.
  if viash_matches "$1 $2" '^[-+]?[0-9]{1,18} [-+]?[0-9]{1,18}$'; then
    [ "$1" -lt "$2" ]
  else
    LC_ALL=C awk -v a="$1" -v b="$2" 'BEGIN { exit !(a + 0 < b + 0) }'
  fi
}

viash_check_input() {
  if [ -n "$2" ] && viash_is "$1" must_exist && ! viash_is "$1" output && [ ! -e "$2" ]; then
    viash_fail "Input file '$2' does not exist."
  fi
}

viash_check_type() {
  local name=${viash_names[$1]} pattern kind
  case ${viash_types[$1]} in
    integer) pattern='^[-+]?[0-9]+$' kind='an integer' ;;
    long) pattern='^[-+]?[0-9]+$' kind='a long' ;;
    double) pattern='^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$' kind='a double' ;;
    boolean) pattern='^(true|True|TRUE|false|False|FALSE|yes|Yes|YES|no|No|NO)$' kind='a boolean' ;;
    *)
      viash_is "$1" multiple && viash_is "$1" output || return 0
      pattern='[*]' kind="a path containing a wildcard, e.g. 'output_*.txt'"
      ;;
  esac
  viash_matches "$2" "$pattern" || viash_reject "$name has to be $kind."
  if [ "$viash_language ${viash_types[$1]}" = 'python boolean' ] && [[ $2 == [yY]* ]]; then
    viash_warn "As in Viash, $name $2 reaches a Python script as False. Write 'true' instead."
  fi
}

viash_check_range() {
  local name=${viash_names[$1]} low=${viash_minimums[$1]} high=${viash_maximums[$1]}
  if [ -n "$low" ] && viash_less "$2" "$low"; then viash_reject "$name has be more than or equal to $low."; fi
  if [ -n "$high" ] && viash_less "$high" "$2"; then viash_reject "$name has be less than or equal to $high."; fi
}

viash_check_choice() {
  local i
  [ -n "${viash_has_choices[$1]}" ] || return 0
  for i in ${!viash_choices[@]}; do
    if [ "${viash_choice_rows[i]}" = "$1" ] && [ "${viash_choices[i]}" = "$2" ]; then return 0; fi
  done
  viash_reject "${viash_names[$1]} specified value of '$2' is not in the list of allowed values."
}

viash_create_parent() {
  if viash_is "$1" output && viash_is "$1" create_parent && [[ $2 == ?*/?* ]]; then
    mkdir -p -- "$(dirname -- "$2")" || viash_fail "The folder for '$2' could not be created."
  fi
}

viash_check_output() {
  local IFS= path
  [ -n "$2" ] && viash_is "$1" output && viash_is "$1" must_exist || return 0
  if viash_is "$1" multiple; then
    for path in $2; do [ ! -e "$path" ] || return 0; done
  fi
  [ -e "$2" ] || viash_fail "Output file '$2' does not exist."
}

# Handing the values to the script

viash_write() { # par or meta, name, type, list separator, value if there is one
  local quote="'" escaped_quote="'\"'\"'" value=$5
  if [ "$viash_language" = python ]; then
    printf '%s\0' "$2" "$3" "$4" "${5+given}" "$5" >>"$viash_work/$1.values"
  elif [ $# -lt 5 ]; then
    printf 'unset %s\n' "$1_$2" >>"$viash_work/viash_values.sh"
  else
    value=${value//$quote/$escaped_quote}
    printf "%s='%s'\n" "$1_$2" "$value" >>"$viash_work/viash_values.sh"
  fi
}

viash_write_parameters() {
  local row separator
  : >"$viash_work/par.values"
  for row in ${!viash_names[@]}; do
    separator=
    ! viash_is "$row" multiple || separator=${viash_separators[row]}
    set -- par "${viash_plain_names[row]}" "${viash_types[row]}" "$separator"
    [ -z "${viash_values[row]+set}" ] || set -- "$@" "${viash_values[row]}"
    viash_write "$@"
  done
}

viash_write_memory() {
  local bytes= text unit prefix base=1000 decimal binary
  if [ -n "$viash_memory" ]; then
    text=$(printf '%s' "$viash_memory" | tr -d ' ' | tr BKMGTPI bkmgtpi)
    viash_matches "$text" '^[0-9]+([kmgtp]i?b?|b)$' || viash_reject "---memory has to be an amount such as 4GB or 3MiB."
    bytes=$((10#${text%%[!0-9]*})) unit=${text##*[0-9]}
    [[ $unit != *i* ]] || base=1024
    for prefix in b k m g t p; do
      [ "$prefix" != "${unit:0:1}" ] || break
      bytes=$((bytes * base))
    done
  fi
  viash_write meta memory_b long '' $bytes
  decimal=$bytes binary=$bytes
  for prefix in k m g t p; do
    [ -z "$bytes" ] || decimal=$(((decimal + 999) / 1000)) binary=$(((binary + 1023) / 1024))
    viash_write meta "memory_${prefix}b" long '' $decimal
    viash_write meta "memory_${prefix}ib" long '' $binary
  done
}

viash_own_folder() {
  local path=${BASH_SOURCE[0]} link
  while [ -h "$path" ]; do
    link=$(readlink -- "$path")
    if [[ $link == /* ]]; then path=$link; else path=$(dirname -- "$path")/$link; fi
  done
  CDPATH= cd -P -- "$(dirname -- "$path")" && pwd
}

viash_write_meta() {
  local folder
  folder=$(viash_own_folder)
  viash_matches "$viash_cpus" '^[0-9]*$' || viash_reject '---cpus has to be an integer.'
  viash_write meta name string '' "$viash_name"
  viash_write meta functionality_name string '' "$viash_name"
  viash_write meta resources_dir file '' "$folder"
  viash_write meta executable file '' "$folder/$viash_name"
  viash_write meta config file '' "$folder/$viash_config"
  viash_write meta temp_dir file '' "$viash_temp"
  viash_write meta cpus integer '' $viash_cpus
  viash_write_memory
}

viash_make_work_folder() {
  viash_temp=${VIASH_TEMP:-${VIASH_TMPDIR:-${VIASH_TEMPDIR:-${VIASH_TMP:-${TMPDIR:-${TMP:-${TEMPDIR:-${TEMP:-/tmp}}}}}}}}
  [[ $viash_temp == /* ]] || viash_temp=$PWD/$viash_temp
  viash_work=$(mktemp -d "$viash_temp/viash-run-$viash_name-XXXXXX") ||
    viash_fail "Cannot write to the temporary folder '$viash_temp'."
  trap 'rm -rf "$viash_work"' EXIT
}

viash_run_script() {
  if [ "$viash_language" = python ]; then
    local python=python
    if ! command -v python >/dev/null; then
      command -v python3 >/dev/null || viash_fail "$viash_name needs python, which is not on the PATH."
      viash_warn "There is no 'python' on the PATH, so 'python3' is used. A build by Viash would fail here."
      python=python3
    fi
    printf '%s' "$viash_python_values" >"$viash_work/viash_values.py"
    set -- "$python" -B "$viash_work/viash-$viash_name.py"
  else
    set -- "$BASH" -- "$viash_work/viash-$viash_name.sh"
  fi
  printf '%s\n' "$viash_script" >"$3"
  viash_log 7 debug "Running command: $*"
  "$@" || exit
}

viash_main() {
  viash_parse "$@"
  viash_store_positionals "${viash_positionals[@]}"
  viash_fill_defaults
  viash_for_each_value viash_check_input
  viash_for_each_value viash_check_type
  viash_for_each_value viash_check_range
  viash_for_each_value viash_check_choice
  viash_make_work_folder
  viash_write_parameters
  viash_write_meta
  viash_for_each_value viash_create_parent
  viash_run_script
  viash_for_each_value viash_check_output
  exit 0
}
