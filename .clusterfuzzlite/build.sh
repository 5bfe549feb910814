#!/bin/bash -eu
# Builds the libFuzzer targets by ClusterFuzzLite's contract, from the repository's root. It does
# without the CMake project, which needs the whole tool's dependencies.

read -ra flags <<<"$CXXFLAGS -std=c++20 -w -DFMT_HEADER_ONLY -DXXH_INLINE_ALL"
flags+=(-I. -Isolvers "-I$WORK")
read -ra engine <<<"$LIB_FUZZING_ENGINE"

cmake "-DOUTPUT=$WORK/problems.inc" "-DBASE=$PWD/problems" \
  "-DFILES=$(find "$PWD/problems" -type f | sort | paste -sd';')" -P cmake/embed.cmake

# compile NAME SOURCE...: as one translation unit, in the background.
compile() {
  printf '#include "%s"\n' "${@:2}" >"$WORK/$1.cpp"
  while (($(jobs -r | wc -l) >= $(nproc))); do wait -n; done
  $CXX "${flags[@]}" -c "$WORK/$1.cpp" -o "$WORK/$1.o" &
}
compile gen_base base/*.cpp
for part in format language constructs recipe mutate; do compile "gen_$part" "gen/$part"/*.cpp; done
compile solvers reference/*.cpp builtin/{problem_files,solver_table}.cpp
compile differential fuzz/targets/{agreement,differential,target,text_mutator}.cpp
wait

for name in array bookcase bubble format reader; do
  own=("-DLOCKSTEP_PROBLEM=\"$name\"" fuzz/targets/problem.cpp "$WORK/differential.o")
  [[ ! -f fuzz/targets/$name.cpp ]] || own=("fuzz/targets/$name.cpp")
  $CXX "${flags[@]}" "${own[@]}" "$WORK"/gen_*.o "$WORK/solvers.o" "${engine[@]}" -o "$OUT/fuzz_$name"
  zip -qj "$OUT/fuzz_${name}_seed_corpus.zip" "fuzz/corpus/$name"/*
done
cp fuzz/targets/format.dict "$OUT/fuzz_format.dict"
