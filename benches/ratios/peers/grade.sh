#!/bin/sh
# The fastest plain way to grade: no sandbox, limits, measurement or report.
# Needs PROBLEM and CLASS (folders), JOBS and PYTHON, and builds in the working folder.
# Prints "STUDENT CASE VERDICT" for each run.
set -eu
step=$1
shift

command_for() {
  case $1 in
    *.py) program="$PYTHON" argument="$CLASS/$1" ;;
    *.java) program=java argument=Main; export CLASSPATH="$1.d" ;;
    *) program="./$1.exe" argument= ;;
  esac
}

case $step in
  all)
    sh "$0" build
    # Each student's cases are cut into a share for each core, so that one program uses them all.
    cases=$(ls "$PROBLEM" | sed -n 's/\.in$//p')
    shares=$(echo "$cases" | xargs -n $((($(echo "$cases" | wc -l) + JOBS - 1) / JOBS)))
    ls "$CLASS" | while read -r file; do
      while read -r share; do echo "$file $share"; done <<END
$shares
END
    done | xargs -P "$JOBS" -L 1 sh "$0" run
    ;;
  build) ls "$CLASS" | sed '/\.py$/d' | xargs -r -P "$JOBS" -n 1 sh "$0" compile ;;
  compile)
    case $1 in
      *.cpp) exec g++ -O2 -pipe -o "$1.exe" "$CLASS/$1" ;;
      *.java) exec javac -d "$1.d" "$CLASS/$1" ;;
    esac
    ;;
  run)
    file=$1
    shift
    command_for "$file"
    for case; do
      verdict=AC
      "$program" ${argument:+"$argument"} <"$PROBLEM/$case.in" | cmp -s - "$PROBLEM/$case.out" || verdict=WA
      echo "${file%.*} $case $verdict"
    done
    ;;
esac
